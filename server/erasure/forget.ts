import { recordAudit } from "@/db/audit";
import { LONG_WORK } from "@/db/database";
import { eraseGameRows, eraseMentions, eraseOurRows, holdSync } from "@/db/erasure/erase";
import { ERASURE_SUBJECT } from "@/db/erasure/hidden-players";
import { shortIdsInUse } from "@/db/game/has-player";
import type { Erased } from "@/lib/erasure/erasure";
import { withoutMentions } from "@/lib/erasure/mentions";
import { UserError } from "@/lib/errors";
import { shortId } from "@/lib/format";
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
      const held = { ...(await eraseGameRows(tx, userId)), ourRows };
      const isUnknown = Object.values(held).every((rows) => rows === 0);
      // An id with a slip near its end must not blank the short id of the player who was meant.
      if (isUnknown && (mentions === 0 || (await shortIdsInUse(tx, [shortId(userId)])).length > 0)) {
        throw new UserError(`Nothing is held about player ${userId}. Check the id.`, 404);
      }
      const counts = { ...held, mentions };
      await recordAudit(tx, {
        actor,
        action: "player.forget",
        subject: ERASURE_SUBJECT,
        reason: withoutMentions(reason, [userId]),
        after: counts,
      });
      return counts;
    },
    LONG_WORK,
  );
}
