import { recordAudit } from "@/db/audit";
import type { Tx } from "@/db/database";
import { backUpState, listBackups, putBackupBack } from "@/db/erasure/state-backups";
import { lastLoggedChapter, loadState } from "@/db/states/load-state";
import { saveState } from "@/db/states/save-state";
import type { ResetInput, RestoreInput, StateHistory } from "@/lib/erasure/erasure";
import { resetDocument } from "@/lib/erasure/reset-document";
import { staleForm, UserError } from "@/lib/errors";
import { refuseNewerSchema } from "@/lib/state/complete";
import type { StoredState } from "@/lib/state/document";
import { readState } from "@/lib/state/read-state";
import { valueOrNull } from "@/lib/state/reading";
import type { Context } from "@/server/context";

type Replacement = { userId: string; version: number; reason: string; actor: string; action: string };

/** Backs the state up, and lets `save` replace it only if it is still the version that the admin saw. */
function replaceState(
  { db }: Context,
  { userId, version, reason, actor, action }: Replacement,
  save: (tx: Tx, stored: StoredState) => Promise<number | null>,
): Promise<undefined> {
  return db.write(action, async (tx) => {
    const stored = await loadState(tx, userId);
    if (!stored) throw new UserError("This player has no state.", 404);
    refuseNewerSchema(readState(stored.document));
    await backUpState(tx, userId, actor, reason);
    const saved = stored.version === version ? await save(tx, stored) : null;
    if (saved === null) {
      const present = (await loadState(tx, userId))?.version;
      throw present === version
        ? new UserError(
            "Row-level security keeps this role from updating states. The health page has the fix.",
            403,
          )
        : staleForm(`The state has changed since version ${version}, which you saw`);
    }
    const change = { before: { version }, after: { version: saved } };
    await recordAudit(tx, { actor, action, subject: `player:${userId}`, reason, ...change });
    return undefined;
  });
}

export function resetState(context: Context, input: ResetInput, actor: string): Promise<undefined> {
  return replaceState(context, { ...input, actor, action: "player.reset" }, (tx, stored) =>
    saveState(tx, stored, resetDocument(stored.document, input.chapter, context.now())),
  );
}

export function restoreState(context: Context, input: RestoreInput, actor: string): Promise<undefined> {
  return replaceState(context, { ...input, actor, action: "player.restore" }, async (tx, stored) => {
    const backups = await listBackups(tx, input.userId);
    if (!backups.some(({ id }) => id === input.backupId))
      throw new UserError("This player has no such backup.", 404);
    return putBackupBack(tx, input.backupId, stored.version);
  });
}

export function stateHistory({ db }: Context, userId: string): Promise<StateHistory> {
  return db.read("state history", async (tx) => {
    const stored = await loadState(tx, userId);
    const present = stored && {
      version: stored.version,
      chapter: valueOrNull(readState(stored.document).chapter) ?? (await lastLoggedChapter(tx, userId)),
    };
    return { present: present ?? null, backups: await listBackups(tx, userId) };
  });
}
