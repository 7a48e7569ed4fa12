import { randomUUID } from "node:crypto";
import type { ReviewCase } from "@/lib/reviews/case";
import type { Actor, Role } from "@/lib/roles";
import { DAY_MS, MINUTE_MS } from "@/lib/time/units";
import type { Context } from "@/server/context";
import { rateCase } from "@/server/reviews/rate-case";
import { playerId } from "./game-rows";

export function actor(name: string, role: Role = "editor"): Actor {
  return { id: name, name: `${name}@example.com`, role };
}

type Play = { chapter?: number; composite?: [number, number]; trust?: [number, number]; daysAgo?: number };

/** Twelve messages a minute apart, all with these [deterministic, Bayesian] scores. */
export function played(
  player: number,
  { chapter = 1, composite = [40, 40], trust = [40, 40], daysAgo = 3 }: Play = {},
) {
  return Array.from({ length: 12 }, (_, index) => ({
    user_id: playerId(player),
    timestamp: new Date(Date.now() - daysAgo * DAY_MS + index * MINUTE_MS),
    chapter,
    total_messages: index + 1,
    det_composite: composite[0],
    bay_composite: composite[1],
    det_trust: trust[0],
    bay_trust: trust[1],
  }));
}

export function rate(context: Context, reviewer: Actor, caseId: number, rating: 1 | 2 | 3, comment = "") {
  return rateCase(context, reviewer, { caseId, rating, comment, idempotencyKey: randomUUID() });
}

/** A case for tests of pure logic. With a `rating`, the reviewer "ann" has given it. */
export function reviewCase(
  id: number,
  { rating, ...fields }: Partial<ReviewCase> & { rating?: 1 | 2 | 3 } = {},
): ReviewCase {
  return {
    id,
    userId: playerId(id),
    chapter: 1,
    metric: "trust",
    disagreement: null,
    pairs: 12,
    bias: 5,
    mae: 5,
    firstAt: 0,
    lastAt: 1,
    queuedAt: 2,
    reasons: ["divergence"],
    draw: null,
    retired: null,
    votes: rating ? [{ id, reviewerId: "ann", rating, lead: false }] : [],
    ...fields,
  };
}
