import type { Metric } from "@/lib/game";
import { briefOf, numberOrNull } from "@/lib/players/brief";
import type { Lookalikes } from "@/lib/players/report";
import { maeOf } from "@/lib/players/select-players";
import { nearestPlayers } from "@/lib/players/similar";
import { ratio } from "@/lib/population/figures";
import type { Keys } from "@/lib/population/player-states";
import { type PlayerTotals, playerTotals } from "@/lib/summaries/player-totals";
import { SCALE } from "@/lib/summaries/reading";
import type { Context } from "@/server/context";
import { readStates } from "@/server/population/read-states";
import { readMerged } from "@/server/summaries/merged-slices";
import { ALL_TIME } from "@/server/summaries/slice-cache";

const SHOWN = 8;

function pooledMae(totals: PlayerTotals, keys: Keys): number | null {
  let [pairs, absolute] = [0, 0];
  for (let index = 0; index < keys.length; index++) {
    pairs += totals.pairs[keys[index] as number] ?? 0;
    absolute += totals.absolute[keys[index] as number] ?? 0;
  }
  return ratio(absolute / SCALE, pairs);
}

export async function lookalikesOf(context: Context, id: string, metric: Metric): Promise<Lookalikes> {
  const [states, slices] = await Promise.all([
    readStates(context),
    readMerged(context, ALL_TIME, ["players"]),
  ]);
  const totals = playerTotals(slices, {}, metric);
  const nearest = nearestPlayers(states.columns, states.ids.indexOf(id), SHOWN);
  return {
    players: nearest.map(({ key, distance }) => ({
      ...briefOf(states, key),
      distance,
      pairs: totals.pairs[key] ?? 0,
      mae: numberOrNull(maeOf(totals, key)),
    })),
    mae: pooledMae(
      totals,
      nearest.map(({ key }) => key),
    ),
    everyoneMae: pooledMae(totals, states.inIdOrder),
  };
}
