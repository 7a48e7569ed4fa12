import { randomUUID } from "node:crypto";
import { seenGate } from "@/lib/decisions/signing";
import { DEFAULT_LIMITS } from "@/lib/gates/limits";
import type { Context } from "@/server/context";
import { signGate } from "@/server/decisions/sign";
import { enterCriterion } from "@/server/gates/enter-criterion";
import { gateReport } from "@/server/gates/report";
import { reviseLimits } from "@/server/gates/revise-limits";
import { addNote, reviseNote } from "@/server/notes/write-notes";
import { fillQueue } from "@/server/reviews/fill-queue";
import { openCase } from "@/server/reviews/read-reviews";
import { syncSummaries } from "@/server/summaries/sync";
import { entry, PM, signature } from "./gate-games";
import { actor, rate } from "./review-rows";

export const RECORD_ID = "5e1f0000-0000-4000-8000-000000000001";

/** Simulates a team's work on a game that has a log: ratings, notes, a change of limits and a signed gate. */
export async function leaveEvidence(context: Context): Promise<void> {
  const designer = actor("designer");
  await syncSummaries(context);
  await fillQueue(context);
  await rate(context, designer, 1, 1, "Simulated: the old score fits");
  await rate(context, designer, 1, 2, "Simulated: either, on a second look");
  await rate(context, PM, 1, 3, "Simulated: the new score fits");

  const note = (text: string) => ({ text: `Simulated: ${text}`, idempotencyKey: randomUUID() });
  await addNote(context, designer, note("new scorer deployed"));
  await reviseNote(context, PM, {
    ...note("new scorer deployed, café 怒"),
    id: 1,
    basedOn: 1,
    withdrawn: false,
  });
  const { userId } = (await openCase(context, 1)).item;
  await addNote(context, designer, { ...note("reached the boss early"), userId });

  const limits = { ...DEFAULT_LIMITS, shadowP99Ms: 12 };
  await reviseLimits(context, PM, { limits, basedOn: 0, ...signature("Simulated: a tighter budget") });
  await enterCriterion(context, PM, entry("useful_for_debugging", 1, "Simulated: it found a bug"));
  const seen = seenGate(await gateReport(context, 1, {}));
  const decision = { decision: "wait", reason: "Simulated: one more week", key: RECORD_ID } as const;
  await signGate(context, PM, { gate: 1, filters: {}, seen, ...decision });
}
