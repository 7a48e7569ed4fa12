import { hash } from "node:crypto";
import { LONG_WORK, lock, type Tx } from "@/db/database";
import { memberIds } from "@/db/segments/members";
import { listMembers, storedSegments } from "@/db/segments/stored-segments";
import { FieldError } from "@/lib/action-result";
import type { Eligibility } from "@/lib/rollouts/rollout";
import { countedUntil } from "@/lib/time/period";
import { type Context, shared } from "@/server/context";
import { currentCopy } from "@/server/copy/current";
import { listSegments } from "@/server/segments/segments";
import { readStatus } from "@/server/summaries/status";

export async function requireSegment(tx: Tx, { segment }: Eligibility): Promise<void> {
  if (segment === undefined || (await storedSegments(tx)).some(({ name }) => name === segment)) return;
  throw new FieldError("eligibility.segment", `no segment is named “${segment}” any more`);
}

/**
 * Only the copy can say who meets a rule, and enrolment happens in Postgres. So this lists there the present
 * members of the segments that these rollouts draw on. Call it before the transaction that enrols.
 */
export async function listEligible(
  context: Context,
  rollouts: { eligibility: Eligibility }[],
): Promise<void> {
  const names = rollouts.flatMap(({ eligibility }) => eligibility.segment ?? []);
  if (names.length === 0) return;
  const { revision, backfill } = await readStatus(context);
  if (backfill) return;
  const [saved, copy] = [await listSegments(context), await currentCopy(context, revision)];
  const listed = shared(context, "listed segments", () => new Map<number, string>());
  for (const { id, name } of saved.filter((segment) => segment.rule && names.includes(segment.name))) {
    const userIds = await memberIds(copy, name);
    // Written each minute even so, since another process may have listed others.
    const digest = hash("sha256", countedUntil(context.now()) + userIds.join());
    if (listed.get(id) === digest) continue;
    await context.db.write(
      "list segment members",
      async (tx) => {
        await lock(tx, "assignments");
        await listMembers(tx, id, userIds);
      },
      LONG_WORK,
    );
    listed.set(id, digest);
  }
}
