import { sum } from "d3-array";
import { datasetOrigin } from "@/db/dataset";
import { listSlices } from "@/db/summaries/slices";
import { type Evaluation, unknown } from "@/lib/alerts/alert";
import { silenceReading, syncReading, whyUnreliable } from "@/lib/alerts/feed-conditions";
import { withRollbacks } from "@/lib/alerts/rollbacks";
import { rolloutReadings } from "@/lib/alerts/rollout-conditions";
import { scorerReadings } from "@/lib/alerts/scorer-conditions";
import { stateReadings } from "@/lib/alerts/state-conditions";
import { readRecent } from "@/server/alerts/read-recent";
import type { Context } from "@/server/context";
import { currentLimits } from "@/server/gates/limits";
import { stateFigures } from "@/server/population/active-players";
import { liveResults } from "@/server/rollouts/results";
import { readStatus } from "@/server/summaries/status";

/** Every condition as it stands, from the summaries alone. */
export async function readConditions(context: Context): Promise<Evaluation[]> {
  const [status, limits] = [await readStatus(context), await currentLimits(context)];
  const figures = await stateFigures(context);
  const log = {
    messages: sum(await context.db.read("list slices", listSlices), ({ messages }) => messages),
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
