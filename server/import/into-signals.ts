import type { Tx } from "@/db/database";
import { claimDataset } from "@/db/dataset";
import { STAGED, stagedOutcomes } from "@/db/import/staging";
import { addSignals, admitSignals, markStoredSignals } from "@/db/signals/store";
import type { Destination, Stored } from "@/lib/transfer/summary";

export function intoSignals(tx: Tx, embedded: boolean): Destination {
  return {
    judge: async (): Promise<Stored> => {
      await admitSignals(tx, STAGED);
      await markStoredSignals(tx);
      return stagedOutcomes(tx);
    },
    apply: async (): Promise<void> => {
      // Or the next start would fill the folder with the demo.
      if (embedded) await claimDataset(tx, "import");
      await addSignals(tx, STAGED);
    },
  };
}
