import { sum } from "d3-array";
import { countMessages } from "@/db/copy/ask";
import { readRescoredSums, readRescoredThresholds } from "@/db/tuning/rescore";
import { bucketAgreement } from "@/lib/agreement/summary";
import { UserError } from "@/lib/errors";
import { CHAPTERS, UNKNOWN_CHAPTER } from "@/lib/game";
import type { Limits } from "@/lib/gates/limits";
import { recordOf } from "@/lib/records";
import { bucketKeys } from "@/lib/time/period";
import {
  type Comparison,
  compareSides,
  momentsOn,
  SIDES,
  type SumsRow,
  type ThresholdSums,
} from "@/lib/tuning/comparison";
import { marginCost, marginCurve } from "@/lib/tuning/margins";
import { type ComparedRow, comparedRows, type Gaps, type ScenarioReport } from "@/lib/tuning/report";
import type { Scenario } from "@/lib/tuning/scenario";
import { describeScenario, scenarioAnswer } from "@/lib/tuning/wording";
import type { Filters } from "@/lib/view";
import type { Context } from "@/server/context";
import { cachedReport, type Sources } from "@/server/copy/cache";
import { currentLimits } from "@/server/gates/limits";
import { readLatency } from "@/server/latency/read-latency";
import { type PeriodView, scopeOf } from "@/server/summaries/scope";

type Rescored = {
  comparison: Comparison;
  rows: SumsRow[];
  thresholds: ThresholdSums;
  limits: Limits | null;
  judge: (comparison: Comparison) => ComparedRow[];
};

/** With several scenarios, each rescores one fold of the players. */
export async function rescore(
  { context, copy, status }: Sources,
  seen: PeriodView,
  scenarios: Scenario[],
): Promise<Rescored> {
  const [{ p99 }, limits] = await Promise.all([
    readLatency(copy, seen),
    status.backfill ? null : currentLimits(context),
  ]);
  // In turn: each pass uses every core, and a second slow question would be set aside and begun again.
  const rows = await readRescoredSums(copy, seen.view, scenarios, bucketKeys(seen.period).by);
  const thresholds = await readRescoredThresholds(copy, seen.view, scenarios);
  const judge = (comparison: Comparison): ComparedRow[] => comparedRows(comparison, p99, limits);
  return { comparison: compareSides(rows, thresholds), rows, thresholds, limits, judge };
}

export function refuseOtherMeasures({ metric = "composite", compare }: Filters): void {
  if (metric !== "composite")
    throw new UserError("A scenario is judged on the composite, so it takes no metric.");
  if (compare) throw new UserError("A scenario is compared with the log, not with the previous period.");
}

function gapsOf(rows: SumsRow[]): Gaps {
  return recordOf(SIDES, (side) => {
    const { mae, bias } = bucketAgreement(momentsOn(side, rows));
    return { mae, bias };
  });
}

async function build(sources: Sources, filters: Filters, scenario: Scenario): Promise<ScenarioReport> {
  const { scope, present } = scopeOf(sources, filters);
  const messages = await countMessages(sources.copy, { view: present.view });
  const { comparison, rows, thresholds, limits, judge } = await rescore(sources, present, [scenario]);
  const [criteria, summary, curve] = [
    judge(comparison),
    describeScenario(scenario),
    marginCurve(thresholds.tallies),
  ];
  const [{ keyOf }, byBucket] = [bucketKeys(present.period), new Map(rows.map((row) => [row.bucket, [row]]))];
  return {
    answer: scenarioAnswer(comparison, criteria, summary),
    ...scope,
    scenario,
    summary,
    ...comparison,
    excluded: messages - comparison.pairs,
    criteria,
    trend: present.buckets.map((bucket) => ({ ...bucket, ...gapsOf(byBucket.get(keyOf(bucket)) ?? []) })),
    byChapter: [...CHAPTERS, UNKNOWN_CHAPTER]
      .map((chapter) => ({ chapter, ...gapsOf(rows.filter((row) => row.chapter === chapter)) }))
      .filter(({ before }) => before.mae !== null),
    curve,
    marginCost: limits && marginCost(curve, limits.prematureThresholds),
    thresholds: { counts: thresholds.counts, cases: thresholds.cases },
    changed: {
      total: sum(thresholds.outcomes, ({ before, after, cases }) => (before === after ? 0 : cases)),
      bosses: thresholds.changed,
    },
  };
}

export async function scenarioReport(
  context: Context,
  filters: Filters,
  scenario: Scenario,
): Promise<ScenarioReport> {
  refuseOtherMeasures(filters);
  return cachedReport(context, ["scenario", filters, scenario], (sources) =>
    build(sources, filters, scenario),
  );
}
