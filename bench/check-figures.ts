import type { Line } from "@/bench/bench";
import type { Answers } from "@/bench/direct-sql";
import type { Site } from "@/bench/site";
import { LIKE_FOR_LIKE } from "@/bench/views";
import type { AgreementReport } from "@/lib/agreement/report";
import type { ExploreReport } from "@/lib/explore/report";
import { METRICS, STATE_METRICS } from "@/lib/game";
import type { LatencyReport } from "@/lib/latency/report";
import type { PopulationReport } from "@/lib/population/report";

const TOLERANCE = 1e-6;

/** A figure's name, what the dashboard says, and what direct SQL says. */
type Comparison = [name: string, ours: unknown, direct: unknown];

function agreementComparisons(report: AgreementReport, { rows }: Answers): Comparison[] {
  const [headline] = rows["agreement/headline"] ?? [];
  const { composite } = report.metrics;
  const days = report.trend.filter(({ pairs }) => pairs > 0);
  const cells = new Map(report.density.cells.map(([x, y, pairs]) => [`${x / 2} ${y / 2}`, pairs]));
  return [
    ["pairs", composite.pairs, headline?.pairs],
    ["r", composite.pearson, headline?.r],
    ["bias", composite.bias, headline?.bias],
    ["MAE", composite.mae, headline?.mae],
    ["SD", composite.sd, headline?.sd],
    ...(rows["agreement/trend"] ?? []).flatMap((row, day) =>
      METRICS.map(
        (metric): Comparison => [`${metric} MAE on day ${day}`, days[day]?.metrics[metric].mae, row[metric]],
      ),
    ),
    ...(rows["agreement/density"] ?? []).map(
      ({ x, y, pairs }): Comparison => [`cell ${x} ${y}`, cells.get(`${x} ${y}`), pairs],
    ),
    ...(rows["agreement/by-chapter"] ?? []).flatMap((row, at) =>
      STATE_METRICS.map(
        (metric): Comparison => [
          `${metric} bias in chapter ${row.chapter}`,
          report.byChapter[at]?.metrics[metric].bias.value,
          row[metric],
        ],
      ),
    ),
    ...(rows["agreement/worst-players"] ?? []).map(
      (row, rank): Comparison => [`player ${rank + 1}`, report.divergentPlayers.players[rank]?.mae, row.mae],
    ),
  ];
}

function latencyComparisons(report: LatencyReport, { rows }: Answers): Comparison[] {
  const direct = [...(rows["latency/headline"] ?? []), ...(rows["latency/trend"] ?? [])];
  const ours = [report, ...report.trend.filter(({ count }) => count > 0)];
  return direct.flatMap(({ ms }, at) =>
    (["p50", "p90", "p99"] as const).map(
      (name, position): Comparison => [`${name} in row ${at}`, ours[at]?.[name], ms[position]],
    ),
  );
}

function populationComparisons(report: PopulationReport, { rows }: Answers): Comparison[] {
  const emotions: Record<string, number> = report.emotions;
  return (rows["population/emotions"] ?? []).map(({ state, players }) => [
    `${state} players`,
    emotions[state],
    players,
  ]);
}

/** The first column of each baseline holds the key, and the last the figure. */
async function exploreComparisons(site: Site, { rows }: Answers): Promise<Comparison[]> {
  const comparisons: Comparison[] = [];
  for (const { path, baseline } of Object.values(LIKE_FOR_LIKE)) {
    if (!path.startsWith("/explore")) continue;
    const report = await site.json<ExploreReport>(`/api/v1/reports${path}`);
    const ours = new Map(report.rows.map(({ key, value }) => [Object.values(key).join(), value]));
    for (const row of (rows[baseline] ?? []).map(Object.values))
      comparisons.push([`${baseline} ${row[0]}`, ours.get(String(row[0])), row.at(-1)]);
  }
  return comparisons;
}

/** Throws unless every figure that both sides give is the same. */
export async function checkFigures(site: Site, direct: Answers): Promise<Line> {
  const report = <Report>(name: string): Promise<Report> => site.json(`/api/v1/reports/${name}?range=90d`);
  const comparisons = [
    ...agreementComparisons(await report("agreement"), direct),
    ...latencyComparisons(await report("latency"), direct),
    ...populationComparisons(await report("population"), direct),
    ...(await exploreComparisons(site, direct)),
  ];
  const wrong = comparisons.filter(
    ([, ours, theirs]) => !(Math.abs(Number(ours ?? Number.NaN) - Number(theirs)) <= TOLERANCE),
  );
  if (wrong.length > 0)
    throw new Error(
      `Figures differ from direct SQL:\n${wrong
        .slice(0, 10)
        .map((row) => row.join("  "))
        .join("\n")}`,
    );
  return { name: "Figures equal to direct SQL", measured: `${comparisons.length} of ${comparisons.length}` };
}
