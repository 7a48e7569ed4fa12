import { setImmediate as breathe } from "node:timers/promises";
import type { Tx } from "@/db/database";
import { claimDataset } from "@/db/dataset";
import { addStagedLog, analyzeTable, firstSpareId, putStagedPlayers } from "@/db/import/apply-staged";
import { markStored, type RowRange, stagedStrangers } from "@/db/import/mark-stored";
import { stagedOutcomes } from "@/db/import/staging";
import type { Destination, Stored } from "@/lib/transfer/summary";
import type { Table } from "@/lib/transfer/tables";
import type { Progress } from "@/server/progress";

/** The embedded database works on the server's own thread, so one statement must not take long. */
const STRETCH = 10_000;

export function intoEmbedded(tx: Tx, table: Table, lastPosition: number, progress: Progress): Destination {
  async function inStretches(task: string, work: (stretch: RowRange) => Promise<void>): Promise<void> {
    for (let after = 0; after < lastPosition; after += STRETCH) {
      const upTo = Math.min(after + STRETCH, lastPosition);
      await work({ after, upTo });
      progress(task, upTo, lastPosition);
      await breathe();
    }
  }

  return {
    judge: async (absentColumns): Promise<Stored> => {
      await inStretches("Comparing with the stored rows", (stretch) =>
        markStored(tx, table, stretch, absentColumns),
      );
      const strangers = table === "assignments" ? await stagedStrangers(tx) : undefined;
      return { ...(await stagedOutcomes(tx)), strangers };
    },
    apply: async (): Promise<void> => {
      await claimDataset(tx, "import");
      const spareId = table === "log" ? await firstSpareId(tx) : "";
      await inStretches("Storing the rows", (stretch) =>
        table === "log" ? addStagedLog(tx, stretch, spareId) : putStagedPlayers(tx, table, stretch),
      );
      await analyzeTable(tx, table);
    },
  };
}
