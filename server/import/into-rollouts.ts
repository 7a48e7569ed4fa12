import type { Tx } from "@/db/database";
import { markPlacements, stagedAssignments } from "@/db/import/staged-assignments";
import { stagedOutcomes } from "@/db/import/staging";
import { UserError } from "@/lib/errors";
import { formatCount } from "@/lib/format";
import type { PlacementRow } from "@/lib/rollouts/lifecycle/placement";
import { MAX_PLACEMENTS } from "@/lib/transfer/limits";
import type { Destination, Stored } from "@/lib/transfer/summary";
import { placePlayers } from "@/server/rollouts/place-players";

export type Author = { actor: string; reason: string };

/** In the game's own database an assignment is a move by hand, under the same rules and audit. */
export function intoRollouts(tx: Tx, author: Author): Destination {
  let rows: PlacementRow[] = [];
  return {
    judge: async (): Promise<Stored> => {
      rows = await stagedAssignments(tx, MAX_PLACEMENTS + 1);
      if (rows.length > MAX_PLACEMENTS)
        throw new UserError(
          `The game's database takes ${formatCount(MAX_PLACEMENTS)} assignments at a time. Import the file in parts.`,
          413,
        );
      await markPlacements(tx, await placePlayers(tx, rows, { ...author, dryRun: true }));
      return stagedOutcomes(tx);
    },
    apply: async (): Promise<void> => {
      const placed = await placePlayers(tx, rows, author);
      if (placed.some(({ outcome }) => outcome === "rejected")) {
        throw new UserError(
          "Nothing was imported: the game changed one of these players meanwhile. Try again.",
          409,
        );
      }
    },
  };
}
