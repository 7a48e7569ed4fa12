import type { z } from "zod";
import { auditEntryByKey, recordAudit } from "@/db/audit";
import { lock } from "@/db/database";
import { addLimitRevision, latestLimitRevisions } from "@/db/gates/limit-revisions";
import { staleForm, UserError } from "@/lib/errors";
import type { LimitsInput } from "@/lib/gates/inputs";
import { limitChanges } from "@/lib/gates/limit-fields";
import { type LimitHistory, limitHistoryOf } from "@/lib/gates/limit-history";
import type { Actor } from "@/lib/roles";
import type { Context } from "@/server/context";

const REVISIONS_SHOWN = 20;

export async function limitHistory(context: Context): Promise<LimitHistory> {
  const revisions = await context.db.read("limit history", (tx) =>
    latestLimitRevisions(tx, REVISIONS_SHOWN + 1),
  );
  return limitHistoryOf(revisions, REVISIONS_SHOWN);
}

export function reviseLimits(
  context: Context,
  actor: Actor,
  { limits, basedOn, reason, key }: z.output<LimitsInput>,
): Promise<void> {
  return context.db.write("revise limits", async (tx) => {
    await lock(tx, "limits");
    if (await auditEntryByKey(tx, key)) return;
    const { revision, limits: before, revisions } = limitHistoryOf(await latestLimitRevisions(tx, 2), 1);
    if (revision !== basedOn) {
      const theirs = revisions.map(({ actor, changes }) => `${actor}: ${changes.join("; ")}`);
      throw staleForm(`The limits changed while you were editing (${theirs})`);
    }
    if (limitChanges(before, limits).length === 0)
      throw new UserError("No limit differs from those in force.");
    await addLimitRevision(tx, { at: new Date(context.now()), actor: actor.name, reason, limits });
    await recordAudit(tx, {
      actor: actor.name,
      action: "limits.revise",
      subject: "limits",
      reason,
      before,
      after: limits,
      idempotencyKey: key,
    });
  });
}
