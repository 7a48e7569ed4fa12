import type { Coverage } from "@/lib/findings/finding";
import { STATE_METRICS } from "@/lib/game";
import { recordOf } from "@/lib/records";
import type { Filters } from "@/lib/view";
import type { Context } from "@/server/context";

export async function readCoverage(_context: Context, _filters: Filters): Promise<Coverage> {
  return recordOf(STATE_METRICS, () => ({ players: 0, levels: [] }));
}
