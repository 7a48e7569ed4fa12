import { expect } from "vitest";
import { METRICS } from "@/lib/game";
import type { Filters } from "@/lib/view";
import { agreementReport } from "@/server/agreement/report";
import { latencyReport } from "@/server/latency/report";
import type { TestGame } from "./test-game";

// The figures asked straight of the game's tables, sharing no code with the product.

function near(row: Record<string, unknown>) {
  return Object.fromEntries(
    Object.entries(row).map(([name, value]) => [
      name,
      typeof value === "number" ? expect.closeTo(value, 7) : value,
    ]),
  );
}

/** Checks both reports against direct SQL. Cohorts come from the present assignments, so none may have been changed. */
export async function expectDirectFigures(
  { context, query }: Pick<TestGame, "context" | "query">,
  filters: Filters,
) {
  const [agreement, latency] = [
    await agreementReport(context, filters),
    await latencyReport(context, filters),
  ];
  const { start, end, timeZone, unit } = agreement.period;
  const ask = (select: string) =>
    query(
      `with view as (
         select log.*, extract(epoch from date_trunc('${unit}', "timestamp", $5))::float8 * 1000 as bucket
         from bayesian_shadow_log log left join bayesian_ab_assignments assignment using (user_id)
         where "timestamp" >= $1 and "timestamp" < $2 and ($3::int is null or chapter = $3)
           and ($4::text is null or $4 = case when "timestamp" >= assigned_at then cohort else 'unassigned' end))
       ${select}`,
      [
        new Date(start),
        new Date(Math.min(end, 60_000 * (Math.floor(context.now() / 60_000) + 1))),
        filters.chapter,
        filters.cohort,
        timeZone,
      ],
    );
  const pairsOf = (metric: string) =>
    `(select *, det_${metric} x, bay_${metric} y, bay_${metric} - det_${metric} d from view
      where det_${metric} between 0 and 100 and bay_${metric} between 0 and 100) pairs`;

  for (const metric of METRICS) {
    const [direct] = await ask(`
      select count(*)::int pairs, ((select count(*) from view) - count(*))::int excluded,
             avg(d)::float8 bias, avg(abs(d))::float8 mae, sqrt(avg(d * d))::float8 rmse, stddev_samp(d)::float8 sd,
             (avg(d) - 1.96 * stddev_samp(d))::float8 "lowerLimit", corr(x, y) pearson,
             case when corr(x, y) is not null then 2 * covar_pop(x, y) / (var_pop(x) + var_pop(y) + avg(d) ^ 2) end concordance,
             avg((abs(d) < 5)::int)::float8 within5, avg((abs(d) < 10)::int)::float8 within10
      from ${pairsOf(metric)}`);
    expect(agreement.metrics[metric]).toMatchObject(near(direct));
  }

  const pairs = pairsOf(agreement.metric);
  const trend = await ask(
    `select bucket as start, count(*)::int pairs, avg(abs(d))::float8 mae from ${pairs} where bucket <= ${context.now()} group by 1 order by 1`,
  );
  expect(agreement.trend.filter((point) => point.pairs > 0)).toMatchObject(trend.map(near));

  const cells = async (x: string, y: string) =>
    (
      await ask(
        `select (${x})::int x, (${y})::int y, count(*)::int n from ${pairs} group by 1, 2 order by 1, 2`,
      )
    ).map(Object.values);
  expect(agreement.density.cells).toEqual(
    await cells("least(98, floor(x / 2) * 2)", "least(98, floor(y / 2) * 2)"),
  );
  expect(agreement.blandAltman.cells).toEqual(
    await cells("least(96, floor((x + y) / 8) * 4)", "least(99, floor(d))"),
  );

  const byChapter = await ask(
    `select chapter, avg(d)::float8 bias from ${pairs} where chapter between 1 and 5 group by 1 order by 1`,
  );
  const chapters = agreement.byChapter.map(({ chapter, metrics }) => ({
    chapter,
    bias: metrics[agreement.metric].bias.value,
  }));
  expect(chapters.filter(({ chapter, bias }) => chapter > 0 && bias !== null)).toEqual(byChapter.map(near));

  const [cold] = await ask(`select avg(d)::float8 bias from ${pairs} where total_messages between 1 and 10`);
  const coldStart = agreement.byExperience.find(({ experience }) => experience === "1-10");
  expect({ bias: coldStart?.metrics[agreement.metric].bias.value ?? null }).toEqual(near(cold));

  const players = await ask(
    `select user_id "userId", count(*)::int pairs, avg(abs(d))::float8 mae from ${pairs} group by 1 order by 3 desc`,
  );
  const ranked = players.filter((player) => player.pairs >= 10);
  expect(agreement.players).toBe(players.length);
  expect(agreement.divergentPlayers.players.map(({ mae }) => mae)).toEqual(
    ranked.slice(0, 25).map(({ mae }) => expect.closeTo(mae, 7)),
  );
  for (const player of agreement.divergentPlayers.players) {
    expect(player).toEqual(near(ranked.find(({ userId }) => userId === player.userId)));
  }

  const reachedEver = (score: string) => `exists (
    select from bayesian_shadow_log log where (log.user_id, log.chapter) = (reached.user_id, reached.chapter) and "timestamp" < $2
      and det_composite between 0 and 100 and bay_composite between 0 and 100 and ${score} >= 50 + 5 * chapter)`;
  const [thresholds] = await ask(`
    select count(*)::int "playerChapters", count(*) filter (where bay and not ${reachedEver("det_composite")})::int premature,
           count(*) filter (where det and not ${reachedEver("bay_composite")})::int missed
    from (select user_id, chapter, bool_or(x >= 50 + 5 * chapter) det, bool_or(y >= 50 + 5 * chapter) bay
          from ${pairsOf("composite")} where chapter between 1 and 5 group by user_id, chapter) reached`);
  expect(agreement.thresholds).toMatchObject(thresholds);

  const timed =
    "(select *, bayesian_latency_ms::float8 ms from view where bayesian_latency_ms >= 0 and bayesian_latency_ms <> 'NaN') timed";
  const percentiles = `count(*)::int count, max(ms), ${[50, 90, 99].map((p) => `percentile_disc(0.${p}) within group (order by ms) p${p}`)}`;
  expect(latency).toMatchObject(
    (
      await ask(`select ${percentiles}, ((select count(*) from view) - count(*))::int excluded from ${timed}`)
    )[0],
  );
  expect(latency.trend.filter((point) => point.count > 0)).toMatchObject(
    await ask(
      `select bucket as start, ${percentiles} from ${timed} where bucket <= ${context.now()} group by 1 order by 1`,
    ),
  );
  const slowest = await ask(`select ms from ${timed} order by ms desc limit 15`);
  expect(latency.slowest.map((message) => message.latency)).toEqual(slowest.map(({ ms }) => ms));
  return { agreement, latency };
}
