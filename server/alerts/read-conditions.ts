import { sum } from "d3-array";
import { countChurn } from "@/db/alerts/churn";
import { silencesAt } from "@/db/alerts/silences";
import { datasetOrigin } from "@/db/dataset";
import { listSlices } from "@/db/summaries/slices";
import { type Evaluation, unknown } from "@/lib/alerts/alert";
import { churnReadings } from "@/lib/alerts/churn-conditions";
import { silenceReading, syncReading, whyUnreliable } from "@/lib/alerts/feed-conditions";
import { withRollbacks } from "@/lib/alerts/rollbacks";
import { rolloutReadings } from "@/lib/alerts/rollout-conditions";
import { stateSizeReading } from "@/lib/alerts/state-size";
import { ruleReadings } from "@/server/alerts/read-rules";
import type { Context } from "@/server/context";
import { currentCopy } from "@/server/copy/current";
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
  const [copy, now] = [await currentCopy(context), context.now()];
  const churn = await Promise.all(
    live.map(async (results) => churnReadings(results, await countChurn(copy, results.rollout, now), limits)),
  );
  const measured = [
    ...(await ruleReadings({ context, copy, status }, limits)),
    ...live.flatMap((results) => rolloutReadings(results, limits)),
    ...churn.flat(),
    stateSizeReading(figures.largestBytes, limits),
    silenceReading(status, log, limits),
  ];
  const silences = await context.db.read("alert silences", (tx) => silencesAt(tx, now));
  const unlessSilenced = (reading: Evaluation): Evaluation =>
    silences.some(({ condition }) => condition === reading.condition)
      ? { ...reading, mayRollBack: false }
      : reading;
  const unreliable = whyUnreliable(status, context.now());
  return [
    ...measured.map((reading) =>
      unreliable
        ? { ...unlessSilenced(reading), ...unknown(unreliable), value: undefined }
        : withRollbacks(unlessSilenced(reading), rollouts),
    ),
    syncReading(status, context.now()),
  ];
}
