import { findLatestScores, noPlacings, posteriorCoverage } from "@/lib/findings/coverage";
import type { Coverage } from "@/lib/findings/finding";
import type { Filters } from "@/lib/view";
import { type Context, shared } from "@/server/context";
import { activePlayers } from "@/server/population/active-players";
import { ALL_TIME, readSlices } from "@/server/summaries/slice-cache";

/** States hold only the present, so this is about the players active now, whatever the range. */
export async function readCoverage(context: Context, { chapter, cohort }: Filters): Promise<Coverage> {
  const slices = await readSlices(context, ALL_TIME, ["latestScores"]);
  const { states, keys } = await activePlayers(context, { chapter, cohort });
  const slots = states.columns.present.length;
  const memo = shared(context, "posterior placings", () => ({ slots, placings: noPlacings(slots) }));
  if (memo.slots < slots) Object.assign(memo, { slots, placings: noPlacings(slots) });
  return posteriorCoverage(states.columns, keys, findLatestScores(slices, keys, slots), memo.placings);
}
