import type { z } from "zod";
import { auditEntryByKey, recordAudit } from "@/db/audit";
import { LONG_WORK, lock } from "@/db/database";
import { deleteSignals, SIGNALS_SUBJECT } from "@/db/signals/store";
import { UserError } from "@/lib/errors";
import type { Actor } from "@/lib/roles";
import type { removalInput } from "@/lib/signals/report";
import { resolvePeriod } from "@/lib/time/period";
import { type Context, clockOf } from "@/server/context";

/** Removes a signal's values on some days, such as those that were sent in the wrong unit. */
export function removeSignals(
  context: Context,
  actor: Actor,
  { signal, from, to, reason, key }: z.output<typeof removalInput>,
): Promise<void> {
  const days = resolvePeriod({ from, to }, clockOf(context));
  return context.db.write(
    "remove signals",
    async (tx) => {
      await lock(tx, "signals");
      if (await auditEntryByKey(tx, key)) return;
      const values = await deleteSignals(tx, signal, days);
      if (values === 0) throw new UserError(`${signal} has no value on those days.`, 409);
      const before = { signal, from, to, values };
      await recordAudit(tx, {
        actor: actor.name,
        action: "signal.remove",
        subject: SIGNALS_SUBJECT,
        reason,
        before,
        idempotencyKey: key,
      });
    },
    LONG_WORK,
  );
}
