import { recordAudit } from "@/db/audit";
import { LONG_WORK } from "@/db/database";
import { eraseMentions, eraseOurRows, holdSync } from "@/db/erasure/erase";
import { vanishedPlayers } from "@/db/erasure/vanished-players";
import { checkGameTables } from "@/db/game/check-tables";
import { SERVER_ACTOR } from "@/lib/access/actors";
import type { Context } from "@/server/context";

const ERASED_AT_ONCE = 100;

function eraseVanished({ db }: Context, candidates: string[]): Promise<number> {
  return db.write(
    "follow deletions",
    async (tx) => {
      await holdSync(tx);
      // Again under the lock: another instance may have been first, or the player may be back.
      const { ids } = await vanishedPlayers(tx, candidates);
      if (ids.length === 0) return 0;
      const after = {
        players: ids.length,
        ourRows: await eraseOurRows(tx, ids),
        mentions: await eraseMentions(tx, ids),
      };
      const reason = "The game no longer holds these players.";
      await recordAudit(tx, {
        actor: SERVER_ACTOR,
        action: "player.forget",
        subject: "erasure",
        reason,
        after,
      });
      return ids.length;
    },
    LONG_WORK,
  );
}

/** Erases our rows about players whom the game has deleted, and returns how many players that was. */
export async function followDeletions(context: Context, signal?: AbortSignal): Promise<number> {
  // No game deletes from the embedded database: there, only pruning takes a player's last row.
  if (context.db.kind === "embedded") return 0;
  const { ids, known, confirmed } = await context.db.read(
    "find deleted players",
    async (tx) => {
      await checkGameTables(tx);
      return vanishedPlayers(tx);
    },
    LONG_WORK,
  );
  // Our evidence cannot be rebuilt, and tables that are being restored look just like this.
  if (!confirmed && ids.length > ERASED_AT_ONCE && ids.length > known / 2) {
    context.log.warn(
      { vanished: ids.length, known },
      "Most players have vanished from the game's tables. Our rows about them are kept until this role may read auth.users, which tells a deletion from a restore.",
    );
    return 0;
  }
  let erased = 0;
  while (ids.length > 0 && !signal?.aborted)
    erased += await eraseVanished(context, ids.splice(0, ERASED_AT_ONCE));
  return erased;
}
