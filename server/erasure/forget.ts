import { recordAudit } from "@/db/audit";
import { LONG_WORK } from "@/db/database";
import { eraseGameRows, eraseMentions, eraseOurRows, holdSync } from "@/db/erasure/erase";
import { ERASED_PLAYER, type Erased, spellingsOf } from "@/lib/erasure/erasure";
import { UserError } from "@/lib/errors";
import type { Context } from "@/server/context";

/** Removes a player from the game's tables and from ours in one transaction. The caller syncs the summaries. */
export function forgetPlayer(
  context: Context,
  { userId, reason }: { userId: string; reason: string },
  actor: string,
): Promise<Erased> {
  return context.db.write(
    "forget player",
    async (tx) => {
      await holdSync(tx);
      const ourRows = await eraseOurRows(tx, [userId]);
      const mentions = await eraseMentions(tx, [userId]);
      // Last, so that the game's rows are locked for the shortest time.
      const counts = { ...(await eraseGameRows(tx, userId)), ourRows, mentions };
      if (Object.values(counts).every((rows) => rows === 0)) {
        throw new UserError(`Nothing is held about player ${userId}. Check the id.`, 404);
      }
      const anonymous = reason.replace(new RegExp(spellingsOf([userId]), "gi"), ERASED_PLAYER);
      await recordAudit(tx, {
        actor,
        action: "player.forget",
        subject: "erasure",
        reason: anonymous,
        after: counts,
      });
      return counts;
    },
    LONG_WORK,
  );
}
