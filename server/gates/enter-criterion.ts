import type { z } from "zod";
import { auditEntryByKey, recordAudit } from "@/db/audit";
import { lock } from "@/db/database";
import { addEntry, standingEntries } from "@/db/gates/entries";
import { staleForm } from "@/lib/errors";
import { ENTERED_CRITERIA } from "@/lib/gates/entered-criteria";
import type { EntryInput } from "@/lib/gates/inputs";
import type { Actor } from "@/lib/roles";
import type { Context } from "@/server/context";

export function enterCriterion(
  context: Context,
  actor: Actor,
  { criterion, value, basedOn, note, key }: z.output<EntryInput>,
): Promise<void> {
  return context.db.write("enter criterion", async (tx) => {
    await lock(tx, "gate entries");
    if (await auditEntryByKey(tx, key)) return;
    const standing = (await standingEntries(tx))[criterion];
    const before = standing?.value ?? null;
    if (standing && before !== basedOn) throw staleForm(`${standing.actor} has changed this entry meanwhile`);
    await addEntry(tx, { at: new Date(context.now()), actor: actor.name, criterion, value, note });
    await recordAudit(tx, {
      actor: actor.name,
      action: "gate.enter",
      subject: `gate:${ENTERED_CRITERIA[criterion].gate}`,
      reason: note,
      before: { [criterion]: before },
      after: { [criterion]: value },
      idempotencyKey: key,
    });
  });
}
