import { recordGameChanges } from "@/db/assignments/record-game-changes";
import { recordAudit } from "@/db/audit";
import { LONG_WORK, lock, type Tx } from "@/db/database";
import { eraseMentions, eraseOurRows, holdSync } from "@/db/erasure/erase";
import { ERASURE_SUBJECT } from "@/db/erasure/hidden-players";
import {
  confirmErasures,
  countUnconfirmed,
  dueForErasure,
  hidePlayers,
  holdErasures,
  restorePlayers,
  settleReturns,
  summariseVanished,
  surveyPlayers,
} from "@/db/erasure/vanished-players";
import { checkGameTables } from "@/db/game/check-tables";
import { discardScan } from "@/db/health/stored-scan";
import { SERVER_ACTOR } from "@/lib/access/actors";
import {
  type ConfirmationInput,
  ERASE_AFTER_DAYS,
  isMassVanishing,
  type Vanished,
} from "@/lib/erasure/vanishing";
import { staleForm } from "@/lib/errors";
import type { Context } from "@/server/context";

const ERASED_AT_ONCE = 100;

function audit(tx: Tx, action: string, reason: string, after: object, actor = SERVER_ACTOR): Promise<void> {
  return recordAudit(tx, { actor, action, subject: ERASURE_SUBJECT, reason, after });
}

async function followReturns(tx: Tx, now: number): Promise<void> {
  // Rows that a security policy hides would look deleted.
  await checkGameTables(tx);
  const players = await restorePlayers(tx, now);
  if (players > 0) await audit(tx, "player.return", "The game holds these players again.", { players });
  // An assignment that did not come back with its player was removed after all.
  if ((await settleReturns(tx, now)) > 0) await recordGameChanges(tx);
}

/** Hides the players whom the game has lost, and shows again those who are back. It destroys no evidence. */
export async function followDeletions(context: Context): Promise<void> {
  // No game deletes from the embedded database: there, only pruning takes a player's last row.
  if (context.db.kind === "embedded") return;
  await context.db.write(
    "follow deletions",
    async (tx) => {
      await lock(tx, "assignments");
      const now = context.now();
      await followReturns(tx, now);
      const { gone, known } = await surveyPlayers(tx, now);
      if (gone.length === 0) return;
      await holdSync(tx);
      await hidePlayers(tx, gone, now);
      await discardScan(tx);
      const held = isMassVanishing(await countUnconfirmed(tx), known);
      if (held) await holdErasures(tx);
      await audit(tx, "player.hide", "The game no longer holds these players.", {
        players: gone.length,
        held,
      });
    },
    LONG_WORK,
  );
}

async function eraseBatch(tx: Tx, now: number): Promise<void> {
  await holdSync(tx);
  await followReturns(tx, now);
  const ids = await dueForErasure(tx, now, ERASED_AT_ONCE);
  if (ids.length === 0) return;
  await audit(tx, "player.forget", `The game has not held these players for ${ERASE_AFTER_DAYS} days.`, {
    players: ids.length,
    ourRows: await eraseOurRows(tx, ids),
    mentions: await eraseMentions(tx, ids),
  });
}

/** Erases our rows about the hidden players whose time is up. */
export async function eraseVanished({ db, now }: Context, signal?: AbortSignal): Promise<void> {
  while (!signal?.aborted) {
    const due = await db.read("find due erasures", (tx) => dueForErasure(tx, now(), 1));
    if (due.length === 0) return;
    await db.write("erase vanished players", (tx) => eraseBatch(tx, now()), LONG_WORK);
  }
}

export function readVanished({ db }: Context): Promise<Vanished> {
  return db.read("vanished players", summariseVanished);
}

/** Lets the players of a mass vanishing be erased like any other, once their time is up. */
export function confirmVanishing(
  { db }: Context,
  { lastAt, reason }: ConfirmationInput,
  actor: string,
): Promise<void> {
  return db.write(
    "confirm vanishing",
    async (tx) => {
      await lock(tx, "assignments");
      const players = await confirmErasures(tx, lastAt);
      if (players === 0)
        throw staleForm("These players have returned, or another admin has confirmed their deletion");
      await audit(tx, "player.confirm_deletion", reason, { players }, actor);
    },
    LONG_WORK,
  );
}
