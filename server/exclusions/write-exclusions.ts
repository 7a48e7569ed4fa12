import { auditEntryByKey, recordAudit } from "@/db/audit";
import { lock } from "@/db/database";
import {
  exclusionRules,
  firstStranger,
  insertExclusion,
  markExclusionWithdrawn,
} from "@/db/exclusions/rules";
import { FieldError } from "@/lib/action-result";
import { staleForm, UserError } from "@/lib/errors";
import { MAX_EXCLUSIONS, type NewExclusion } from "@/lib/exclusions/inputs";
import type { Withdrawal } from "@/lib/input-fields";
import type { Actor } from "@/lib/roles";
import type { Clock } from "@/lib/time/period";
import { momentOf } from "@/lib/time/wall-time";
import { type Context, clockOf } from "@/server/context";

function timesOf({ from, to }: { from: string; to: string }, clock: Clock): { startsAt: Date; endsAt: Date } {
  const [start, end] = [momentOf(from, clock.now, clock, "from"), momentOf(to, clock.now, clock, "to")];
  if (end <= start) throw new FieldError("to", "must come after the start");
  if (end > clock.now)
    throw new FieldError("to", "cannot lie in the future, or alerts would miss what is yet to happen");
  return { startsAt: new Date(start), endsAt: new Date(end) };
}

export function addExclusion(context: Context, actor: Actor, input: NewExclusion): Promise<void> {
  const { reason, idempotencyKey } = input;
  return context.db.write("add exclusion", async (tx) => {
    await lock(tx, "exclusions");
    if (await auditEntryByKey(tx, idempotencyKey)) return;
    if ((await exclusionRules(tx)).length >= MAX_EXCLUSIONS)
      throw new UserError(`At most ${MAX_EXCLUSIONS} exclusions can be in force. Withdraw an old one first.`);
    const times = input.kind === "time" ? timesOf(input, clockOf(context)) : undefined;
    const userIds = input.kind === "players" ? input.players : [];
    const stranger = await firstStranger(tx, userIds);
    if (stranger) throw new FieldError("players", `the game has no player ${stranger}`);

    const id = await insertExclusion(
      tx,
      { ...times, reason, author: actor.name, addedAt: new Date(context.now()) },
      userIds,
    );
    const entry = {
      action: "exclusion.add",
      subject: `exclusion:${id}`,
      after: times ?? { players: userIds.length },
    };
    await recordAudit(tx, { ...entry, actor: actor.name, reason, idempotencyKey });
  });
}

export function withdrawExclusion(
  context: Context,
  actor: Actor,
  { id, reason, idempotencyKey }: Withdrawal,
): Promise<void> {
  return context.db.write("withdraw exclusion", async (tx) => {
    await lock(tx, "exclusions");
    if (await auditEntryByKey(tx, idempotencyKey)) return;
    if (!(await markExclusionWithdrawn(tx, id, context.now())))
      throw staleForm("This exclusion has been withdrawn meanwhile");
    await recordAudit(tx, {
      actor: actor.name,
      action: "exclusion.withdraw",
      subject: `exclusion:${id}`,
      reason,
      idempotencyKey,
    });
  });
}
