import { sum } from "d3-array";
import { datasetOrigin } from "@/db/dataset";
import { type Reading, unknown } from "@/lib/alerts/alert";
import { silenceReading, syncReading, whyUnreliable } from "@/lib/alerts/feed-conditions";
import { withRollbacks } from "@/lib/alerts/rollbacks";
import { rolloutReadings } from "@/lib/alerts/rollout-conditions";
import { scorerReadings } from "@/lib/alerts/scorer-conditions";
import { stateFigures, stateReadings } from "@/lib/alerts/state-conditions";
import { readRecent } from "@/server/alerts/read-recent";
import type { Context } from "@/server/context";
import { currentLimits } from "@/server/gates/limits";
import { activePlayers } from "@/server/population/active-players";
import { liveResults } from "@/server/rollouts/results";
import { ALL_TIME, readSlices } from "@/server/summaries/slice-cache";
import { readStatus } from "@/server/summaries/status";

/** Every condition as it stands, from the summaries alone. */
export async function readConditions(context: Context): Promise<Reading[]> {
  const [status, limits] = [await readStatus(context), await currentLimits(context)];
  const { states, keys } = await activePlayers(context, { active: "7d" });
  const figures = stateFigures(states.columns, keys);
  const log = {
    messages: sum(await readSlices(context, ALL_TIME, []), ({ messages }) => messages),
    imported: (await context.db.read("dataset origin", datasetOrigin)) === "import",
  };
  const live = await liveResults(context);
  const rollouts = live.map(({ rollout }) => rollout);
  const measured = [
    ...scorerReadings(await readRecent(context), limits),
    ...live.flatMap((results) => rolloutReadings(results, limits)),
    ...stateReadings(figures, limits),
    silenceReading(status, log, limits),
  ];
  const unreliable = whyUnreliable(status, context.now());
  return [
    ...measured.map((reading) =>
      unreliable ? { ...reading, ...unknown(unreliable) } : withRollbacks(reading, rollouts),
    ),
    syncReading(status, context.now()),
  ];
}
