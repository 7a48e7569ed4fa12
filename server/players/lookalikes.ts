import { sum } from "d3-array";
import { mergeCells, sumByGroup } from "@/lib/agreement/cube";
import type { Metric } from "@/lib/game";
import { briefOf } from "@/lib/players/brief";
import type { Lookalikes } from "@/lib/players/report";
import { nearestPlayers } from "@/lib/players/similar";
import { keyOf } from "@/lib/population/player-ids";
import { quotient } from "@/lib/stats/quotient";
import { totalsOfPlayer } from "@/lib/summaries/player-totals";
import { SCALE } from "@/lib/summaries/reading";
import { playerSheets } from "@/lib/summaries/sheets";
import type { Context } from "@/server/context";
import { readStates } from "@/server/population/read-states";
import { readMerged } from "@/server/summaries/merged-slices";
import { ALL_TIME } from "@/server/summaries/slice-cache";

const SHOWN = 8;

function pooledMae(all: { pairs: number; absolute: number }[]): number | null {
  return quotient(
    sum(all, ({ absolute }) => absolute) / SCALE,
    sum(all, ({ pairs }) => pairs),
  );
}

export async function lookalikesOf(context: Context, id: string, metric: Metric): Promise<Lookalikes> {
  const [states, slices] = await Promise.all([
    readStates(context),
    readMerged(context, ALL_TIME, ["moments", ...playerSheets(metric)]),
  ]);
  const nearest = nearestPlayers(states.columns, keyOf(states.ids, states.inIdOrder, id) ?? -1, SHOWN).map(
    (player) => ({
      ...player,
      ...totalsOfPlayer(slices, player.key, metric),
    }),
  );
  return {
    players: nearest.map(({ key, distance, pairs, absolute }) => ({
      ...briefOf(states, key),
      distance,
      pairs,
      mae: pooledMae([{ pairs, absolute }]),
    })),
    mae: pooledMae(nearest),
    everyoneMae: pooledMae(sumByGroup(mergeCells(slices, { metric }))),
  };
}
