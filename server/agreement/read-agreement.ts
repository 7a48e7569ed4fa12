import { scoreExclusions } from "@/db/agreement/left-out";
import { MIN_RANKED_PAIRS, readPlayerFigures } from "@/db/agreement/players";
import { largestCohorts, readCube } from "@/db/agreement/read-cube";
import { ask, countMessages } from "@/db/copy/ask";
import { momentsOf } from "@/db/copy/columns";
import type { Copy } from "@/db/copy/copy";
import type { Cube } from "@/lib/agreement/cube";
import type { AgreementReport, AgreementSummary, TrendPoint } from "@/lib/agreement/report";
import { BUCKET_MOMENTS, bucketAgreement, metricAgreement } from "@/lib/agreement/summary";
import { countThresholds } from "@/lib/agreement/thresholds";
import { METRICS, type Metric } from "@/lib/game";
import { recordOf } from "@/lib/records";
import { momentsReader } from "@/lib/stats/moments";
import { bucketKeys } from "@/lib/time/period";
import type { PeriodView } from "@/server/summaries/scope";

export async function readTrend(
  copy: Copy,
  { period, view, buckets }: PeriodView,
  metric: Metric,
): Promise<TrendPoint[]> {
  const { by, keyOf } = bucketKeys(period);
  const rows = await ask(copy, {
    view,
    by: [by],
    aggregates: ["messages", ...momentsOf(METRICS, BUCKET_MOMENTS)],
  });
  const [byKey, readers] = [new Map(rows.map((row) => [row[by], row])), recordOf(METRICS, momentsReader)];
  return buckets.map((bucket) => {
    const row = byKey.get(keyOf(bucket));
    const metrics = recordOf(METRICS, (name) => bucketAgreement(readers[name](row ?? {})));
    return { ...bucket, ...metrics[metric], messages: row?.messages ?? 0, metrics };
  });
}

/** `cohorts` are those that the cube tells apart, unless that is all of them. */
export type Agreement = Pick<AgreementReport, "divergentPlayers"> & {
  summary: AgreementSummary;
  cube: Cube;
  cohorts: string[] | undefined;
};

/** Every metric's figures, the thresholds and the trend. */
export async function readAgreement(
  copy: Copy,
  seen: PeriodView,
  metric: Metric = "composite",
): Promise<Agreement> {
  const { view } = seen;
  const cohorts = await largestCohorts(copy, view);
  const [cube, { players, thresholds, mostDivergent }, trend, exclusions, repeats] = await Promise.all([
    readCube(copy, view, { cohorts }),
    readPlayerFigures(copy, view, metric),
    readTrend(copy, seen, metric),
    scoreExclusions(copy, view),
    countMessages(copy, { view, repeats: true }),
  ]);
  const metrics = recordOf(METRICS, (name) => metricAgreement(cube, name, exclusions[name]));
  const messages = metrics[metric].pairs + metrics[metric].excluded;
  return {
    summary: { messages, repeats, players, metrics, thresholds: countThresholds(thresholds), trend },
    divergentPlayers: { minimumPairs: MIN_RANKED_PAIRS, players: mostDivergent },
    cube,
    cohorts,
  };
}
