import { parse } from "node:querystring";
import fc from "fast-check";
import { expect, test } from "vitest";
import { MEASURE_NAMES, type MeasureName } from "@/lib/explore/measures";
import { METRICS, STATE_METRICS } from "@/lib/game";
import { DIMENSION_NAMES } from "@/lib/query/dimensions";
import { DAY_MS } from "@/lib/time/units";
import { messagesReport } from "@/server/messages/report";
import { playersReport } from "@/server/players/list";
import { syncSummaries } from "@/server/summaries/sync";
import { DIRECT, untidyCopy, ZONE } from "@/testing/direct-dimensions";
import { daysAgo, insertAssignments, insertLog, playerId } from "@/testing/game-rows";
import { describeOnServer, testGame } from "@/testing/test-game";
import { exploreReport } from "./report";
import { readSavedViews, removeView, saveView } from "./saved-views";

const [FROM, TO] = [70.3, 2.6].map((days) =>
  new Date(Math.floor(Date.now() / DAY_MS) * DAY_MS - days * DAY_MS).toISOString(),
);
const day = (at: string) => `(${at} at time zone '${ZONE}')::date`;
const number = (path: string) => `(state_json #>> '{${path}}')::float8`;
const PAIR = "det_composite between 0 and 100 and bay_composite between 0 and 100";
const reaches = (scorer: string) =>
  `(${PAIR} and chapter between 1 and 5 and ${scorer}_composite >= 50 + 5 * chapter)`;

/** The log, with each dimension and whatever takes a player's whole log to tell. */
const FACTS = `create table facts as
  select *, bool_or(${day('"timestamp"')} = joined_on + 1) over player as d1,
         bool_or(${day('"timestamp"')} = joined_on + 7) over player as d7,
         bool_or("timestamp" >= '${TO}'::timestamptz - interval '168 hours' and "timestamp" < '${TO}') over player as lately,
         bool_or(${reaches("det")} and "timestamp" < '${TO}') over (partition by user_id, chapter) as det_ever,
         bool_or(${reaches("bay")} and "timestamp" < '${TO}') over (partition by user_id, chapter) as bay_ever,
         min(${day('"timestamp"')}) over () as log_begins,
         coalesce("timestamp" - lag("timestamp") over (player order by "timestamp", id) > interval '30 minutes', true) as opens,
         row_number() over (player order by id) as place
  from (select log.*, state_json, ${DIMENSION_NAMES.map((name) => `(${DIRECT[name]})::text as "by_${name}"`)},
               ${day('least(state.created_at, min("timestamp") over (partition by user_id))')} as joined_on
        from bayesian_shadow_log log left join bayesian_states state using (user_id)
        left join bayesian_ab_assignments using (user_id)) log
  window player as (partition by user_id)`;

/** Each measure in Postgres: its value over a row's messages, and the messages that it counts. `once` marks one of each player's. */
function direct(metric: string): Record<MeasureName, [value: string, counted: string]> {
  const [x, y] = [`det_${metric}`, `bay_${metric}`];
  const pair = `${x} between 0 and 100 and ${y} between 0 and 100`;
  const chapters = (test = "true") => `count(distinct (user_id, chapter)) filter (where ${test})`;
  const played = `${PAIR} and chapter between 1 and 5`;
  const [premature, missed] = [
    chapters(`${reaches("bay")} and not det_ever`),
    chapters(`${reaches("det")} and not bay_ever`),
  ];
  const percentile = (share) => [
    `percentile_disc(${share}) within group (order by bayesian_latency_ms)`,
    "bayesian_latency_ms >= 0",
  ];
  const mean = (value: string) => [`avg(${value}) filter (where once)`, `(${value}) is not null`];
  const retention = (days) => [
    `avg(d${days}::int) filter (where once)`,
    `joined_on >= greatest(log_begins, ${day(`'${FROM}'::timestamptz`)}) and joined_on + ${days} < ${day(`'${TO}'::timestamptz`)}`,
  ];
  const [alpha, beta] = ["alpha", "beta"].map((name) => (of) => number(`${of},${name}`));
  const posterior = (of) => `${alpha(of)} / (${alpha(of)} + ${beta(of)})`;
  const weights =
    metric === "composite" ? { intimacy: 30, passion: 25, trust: 25, secureness: 20 } : { [metric]: 100 };
  const parts = metric === "composite" ? STATE_METRICS : [metric];
  const surprises = (test) =>
    `(select count(*) from jsonb_array_elements(state_json #> '{surprise,history}') value where ${test})`;
  return {
    mae: [`avg(abs(${y} - ${x}))`, pair],
    bias: [`avg(${y} - ${x})`, pair],
    rmse: [`sqrt(avg((${y} - ${x}) ^ 2))`, pair],
    pearson: [`case when var_pop(${x}) * var_pop(${y}) > 0 then corr(${x}, ${y}) end`, pair],
    concordance: [
      `case when var_pop(${x}) * var_pop(${y}) > 0 then 2 * covar_pop(${x}, ${y}) / (var_pop(${x}) + var_pop(${y}) + avg(${y} - ${x}) ^ 2) end`,
      pair,
    ],
    within5: [`avg((abs(${y} - ${x}) < 5)::int)`, pair],
    within10: [`avg((abs(${y} - ${x}) < 10)::int)`, pair],
    premature: [premature, played],
    premature_rate: [`${premature}::float8 / ${chapters()}`, played],
    missed: [missed, played],
    missed_rate: [`${missed}::float8 / ${chapters()}`, played],
    p50: percentile(0.5),
    p90: percentile(0.9),
    p99: percentile(0.99),
    messages: ["count(*)", "true"],
    players: ["count(distinct user_id)", "true"],
    sessions: ["count(*) filter (where opens)", "true"],
    messages_per_session: ["count(*)::float8 / nullif(count(*) filter (where opens), 0)", "true"],
    messages_per_player: ["count(*)::float8 / count(distinct user_id)", "true"],
    retention_d1: retention(1),
    retention_d7: retention(7),
    churn: [
      "avg((not lately)::int) filter (where once)",
      `"timestamp" < '${TO}'::timestamptz - interval '168 hours'`,
    ],
    posterior_mean: mean(
      Object.entries(weights)
        .map(([name, weight]) => `${weight} * ${posterior(`metrics,${name}`)}`)
        .join(" + "),
    ),
    concentration: mean(
      `(${parts.map((name) => `${alpha(`metrics,${name}`)} + ${beta(`metrics,${name}`)}`).join(" + ")}) / ${parts.length}`,
    ),
    surprise: [
      `sum(${surprises("value::numeric >= 2")}) filter (where once) / sum(${surprises("true")}) filter (where once)`,
      `${surprises("true")} > 0`,
    ],
    tension: mean(number("surprise,tension")),
    acute_stress: mean(number("stress,acute")),
    chronic_stress: mean(number("stress,chronic")),
    skip_rate: mean(posterior("skip")),
    over_safety_limit: mean("(nullif(by_safety, 'missing') = 'over')::int"),
  };
}

const queryOf = (href: string) => ({ ...parse(href.split("?")[1]) });

describeOnServer("exploring", () => {
  test("gives any measure by any dimensions as Postgres does, and each row opens what it counted", async () => {
    const { game } = await untidyCopy();
    await game.query(FACTS);
    const FILTERS = [
      [{}, "true"],
      [{ chapter: "not:2" }, "by_chapter <> '2'"],
      [{ mood: "content,playful,anxious" }, "by_mood in ('content', 'playful', 'anxious')"],
    ];

    async function check(measure, by, metric, [filters, test], opened) {
      const [value, counted] = direct(metric)[measure];
      const keys = by.map((name) => `"by_${name}"`);
      const expected = await game.query(`
        select concat_ws('|', ${[...keys, "null"]}) as key, (${value})::float8 as value,
               count(distinct user_id)::int as players, count(*)::int as messages
        from (select *, place = min(place) over (partition by ${["user_id", ...keys]}) as once from facts
              where "timestamp" >= '${FROM}' and "timestamp" < '${TO}' and ${test} and ${counted}) counted
        group by 1`);
      const { rows } = await exploreReport(game.context, {
        measure,
        by,
        metric,
        from: FROM,
        to: TO,
        ...filters,
      });
      const keyOf = (row) => by.map((name) => row.key[name]).join("|");
      const asked = `${measure} of ${metric} by ${by}`;
      expect(expected.length, asked).toBeGreaterThan(0);
      expect(Object.fromEntries(rows.map((row) => [keyOf(row), [row.value, row.players]])), asked).toEqual(
        Object.fromEntries(
          expected.map((row) => [
            row.key,
            [row.value === null ? null : expect.closeTo(row.value, 6), row.players],
          ]),
        ),
      );
      if (opened === undefined) return;
      const row = rows[opened % rows.length];
      expect((await playersReport(game.context, queryOf(row.links.players))).total, asked).toBe(row.players);
      if (row.links.messages) {
        const { messages } = expected.find(({ key }) => key === keyOf(row));
        expect((await messagesReport(game.context, queryOf(row.links.messages), 1)).total, asked).toBe(
          messages,
        );
      }
    }

    // Each run takes every measure and every dimension. EXPLORE_ALL=1 takes every pair of the two.
    const dimensions = fc.shuffledSubarray(DIMENSION_NAMES, { minLength: DIMENSION_NAMES.length });
    const choices = fc.record({
      metric: fc.constantFrom(...METRICS),
      filter: fc.constantFrom(...FILTERS),
      second: fc.option(fc.constantFrom(...DIMENSION_NAMES), { freq: 2 }),
      opened: fc.nat(99),
    });
    await fc.assert(
      fc.asyncProperty(
        dimensions,
        fc.array(choices, { minLength: MEASURE_NAMES.length, maxLength: MEASURE_NAMES.length }),
        async (order, chosen) => {
          for (const [index, measure] of MEASURE_NAMES.entries()) {
            const { metric, filter, second, opened } = chosen[index];
            await check(
              measure,
              [...new Set([order[index % order.length], second ?? []].flat())],
              metric,
              filter,
              opened,
            );
            if (process.env.EXPLORE_ALL)
              for (const name of order) await check(measure, [name], metric, filter, undefined);
          }
        },
      ),
      { numRuns: 1, endOnFailure: true },
    );

    await check("p99", ["hour"], "composite", FILTERS[0], 0);

    const view = { from: FROM, to: TO };
    const { overall } = await exploreReport(game.context, { measure: "churn", ...view });
    const churned = await playersReport(game.context, queryOf(overall.links.cases));
    expect(churned.total).toBe(Math.round(overall.value * overall.players));
    const { distribution, rows } = await exploreReport(game.context, { measure: "mae", ...view });
    expect(distribution.bins.reduce((sum, { count }) => sum + count, 0)).toBe(rows[0].players);
    for (const { href, count } of [0, 3, -1].map((bin) => distribution.bins.at(bin)))
      expect((await playersReport(game.context, queryOf(href))).total).toBe(count);
  }, 900_000);

  test("a percentile's interval holds the truth about 95% of the time, though a player's messages are alike", async () => {
    const game = await testGame();
    // Each hour of a week has 40 players of its own, who each send 5 messages.
    await game.query(`
      select setseed(0.3);
      create function pg_temp.normal() returns float8 volatile language sql as
        'select sqrt(-2 * ln(1 - random())) * cos(2 * pi() * random())';
      create temp table made as select n, md5(n::text)::uuid as id, pg_temp.normal() as own from generate_series(0, 168 * 40 - 1) n;
      insert into auth.users select id from made;
      insert into bayesian_shadow_log (user_id, "timestamp", bayesian_latency_ms)
      select id, date_trunc('day', now(), 'UTC') - interval '192 hours' + n % 168 * interval '1 hour', 10 * exp(0.4 * own + 0.3 * pg_temp.normal())
      from made, generate_series(1, 5)`);
    await syncSummaries(game.context);
    for (const [measure, z] of [
      ["p50", 0],
      ["p90", 1.2816],
    ]) {
      const { rows, comparison } = await exploreReport(game.context, { measure, by: "weekday,hour" });
      const [truth, bounded] = [
        10 * Math.exp(0.5 * z),
        rows.flatMap(({ interval }) => (interval ? [interval] : [])),
      ];
      const held = bounded.filter(([low, high]) => low <= truth && truth <= high).length / bounded.length;
      expect([rows.length, comparison.clear], measure).toEqual([168, false]);
      expect(bounded.length, measure).toBeGreaterThan(120);
      expect(Math.abs(held - 0.95), measure).toBeLessThan(0.045);
    }
  });

  test("names a planted difference, cuts many groups to the largest, and keeps views by name", async () => {
    const game = await testGame();
    const { context } = game;
    const players = [...Array(200).keys()];
    await insertAssignments(
      game,
      players.map((n) => ({
        user_id: playerId(n),
        cohort: n < 140 ? "control" : `a,${n % 30}`,
        assigned_at: daysAgo(9),
      })),
    );
    await insertLog(
      game,
      players.map((n) => ({
        user_id: playerId(n),
        timestamp: daysAgo(3),
        chapter: 1 + (n % 2),
        total_messages: n % 3 === 0 ? 5 : 20,
        det_composite: 50,
        bay_composite: 51 + 4 * (n % 2) + (n % 5) / 5,
      })),
    );
    await syncSummaries(context);

    const explained = await exploreReport(context, { measure: "mae", by: "chapter", explain: true });
    expect(explained.answer).toBe(
      "Average gap differs by chapter: it is higher for 2 Intrigue (5.40), and lower for 1 Curiosity (1.40). Overall it is 3.40.",
    );
    expect(explained.explanation.answer).toBe("Average gap varies most with chapter.");
    expect(explained.explanation.drivers[0].spread).toBeCloseTo(2, 2);
    expect((await exploreReport(context, { measure: "mae", by: "experience" })).answer).toMatch(
      /^There is no clear difference in average gap by experience/,
    );

    const cut = await exploreReport(context, { measure: "messages", by: "cohort", cohort: "not:control" });
    expect([cut.rows.length, cut.rows.at(-1)]).toMatchObject([
      25,
      { key: { cohort: null }, labels: ["Other"], value: 12, reason: "needs 30 players, has 12" },
    ]);
    expect(cut.caveats[0]).toMatch(/Only the 24 values of cohort/);
    expect((await messagesReport(context, queryOf(cut.rows.at(-1).links.messages))).total).toBe(12);

    await expect(exploreReport(context, { measure: "constructor" })).rejects.toThrow(
      /measure must be one of mae/,
    );
    await expect(exploreReport(context, { measure: "mae", by: ["mood", "day,hour"] })).rejects.toThrow(
      /at most 2/,
    );

    const [ada, view] = [
      { name: "Ada", role: "editor" },
      { name: "Gaps", query: "measure=mae&by=mood&by=day&other=1" },
    ];
    await Promise.all([saveView(context, ada, view), saveView(context, ada, view)]);
    await expect(saveView(context, ada, { name: "gaps", query: "measure=p99" })).rejects.toThrow(
      /Ada has saved another view/,
    );
    const saved = await readSavedViews(context);
    expect(saved).toMatchObject([{ name: "Gaps", href: "/explore?measure=mae&by=mood%2Cday" }]);
    await removeView(context, ada, saved[0].id);
    expect(await readSavedViews(context)).toEqual([]);
    expect(
      await game.query(
        "select action from shadowboard.audit_entries where subject like 'view:%' order by id",
      ),
    ).toEqual([{ action: "view.save" }, { action: "view.remove" }]);
  });
});
