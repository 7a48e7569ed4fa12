import { expect, test } from "vitest";
import { populationReport } from "@/server/population/report";
import { syncSummaries } from "@/server/summaries/sync";
import { fillGameDatabase } from "@/testing/game-database";
import { runCli } from "@/testing/run-cli";
import { describeOnServer, testGame } from "@/testing/test-game";

const ACTIVE = `bayesian_states left join bayesian_ab_assignments using (user_id)
  where updated_at >= now() - $1::interval and ($2::int is null or (state_json #>> '{meta,chapter}')::int = $2)
    and ($3::text is null or coalesce(cohort, 'unassigned') = $3)`;

const mean = (path: string) =>
  `((state_json #>> '{${path},alpha}')::float8 / ((state_json #>> '{${path},alpha}')::float8 + (state_json #>> '{${path},beta}')::float8))`;

const PATTERN = `(select (array['responsive', 'hyperactive', 'withdrawn', 'inconsistent'])[i]
  from jsonb_array_elements(state_json #> '{engagement,dirichlet}') with ordinality w(v, i) order by v::float8 desc limit 1)`;

const FIGURES = `select count(*)::int as players, avg(100 * ${mean("metrics,trust")}) as trust, avg(${mean("skip")}) as skip,
  avg(30 * ${mean("metrics,intimacy")} + 25 * ${mean("metrics,passion")} + 25 * ${mean("metrics,trust")} + 20 * ${mean("metrics,secureness")}) as composite,
  avg(100 * sqrt(${mean("metrics,trust")} * (1 - ${mean("metrics,trust")}) / (1 + (state_json #>> '{metrics,trust,alpha}')::float8 + (state_json #>> '{metrics,trust,beta}')::float8))) as sd,
  avg((state_json #>> '{stress,chronic}')::float8) as stress,
  avg((state_json #>> '{emotional,state_probabilities,anxious}')::float8) as anxious,
  avg((state_json #>> '{vice,dirichlet,6}')::float8 / (select sum(v::float8) from jsonb_array_elements(state_json #> '{vice,dirichlet}') v)) as humor,
  count(*) filter (where (state_json #>> '{surprise,tension}')::float8 > 0.5)::int as tense,
  count(*) filter (where floor((state_json #>> '{stress,acute}')::numeric * 20) = 1)::int as "secondBin",
  count(*) filter (where jsonb_array_length(jsonb_path_query_array(state_json, '$.recent_valences[*] ? (@ < 0)')) > 5)::int as unsafe,
  sum(jsonb_array_length(jsonb_path_query_array(state_json, '$.surprise.history[*] ? (@ >= 2 && @ < 3)')))::int as tier2,
  (array_agg(user_id order by (state_json #>> '{surprise,tension}')::float8 desc))[1]::text as tensest
  from ${ACTIVE}`;

describeOnServer("the population report", () => {
  test("equals direct SQL on the workload, under each filter", async () => {
    const game = await testGame();
    await fillGameDatabase(game.url, { players: 900, rows: 12_000, seed: 0.3 });
    await syncSummaries(game.context);

    for (const [filters, window] of [
      [{}, "7 days"],
      [{ range: "90d" }, "90 days"],
      [{ range: "90d", active: "28d", chapter: 2 }, "28 days"],
      [{ active: "90d", cohort: "control" }, "90 days"],
      [{ active: "90d", cohort: "unassigned", chapter: 1 }, "90 days"],
    ] as const) {
      const report = await populationReport(game.context, filters);
      const values = [window, report.filters.chapter, report.filters.cohort];
      const [direct = {}] = await game.query(FIGURES, values);
      expect(direct.players).toBeGreaterThan(20);
      expect(report).toMatchObject({
        players: direct.players,
        highTension: direct.tense,
        overSafetyLimit: direct.unsafe,
        surpriseTiers: { 2: { surprises: direct.tier2 } },
        uncertainty: { trust: expect.closeTo(direct.sd, 5) },
        beliefs: {
          mood: { players: direct.players, mean: { anxious: expect.closeTo(direct.anxious, 6) } },
          vice: { mean: { dark_humor: expect.closeTo(direct.humor, 6) } },
        },
        measures: {
          trust: { mean: expect.closeTo(direct.trust, 9) },
          composite: { mean: expect.closeTo(direct.composite, 9) },
          skip: { mean: expect.closeTo(direct.skip, 9) },
          chronicStress: { mean: expect.closeTo(direct.stress, 9) },
        },
      });
      expect(report.measures.acuteStress.bins[1]).toBe(direct.secondBin);
      expect(report.tensest[0]?.id).toBe(direct.tensest);

      const cells = await game.query(
        `select state_json #>> '{emotional,current_state}' as mood, ${PATTERN} as pattern,
                (state_json #>> '{meta,chapter}')::int as chapter from ${ACTIVE}`,
        values,
      );
      const count = (wanted: object) =>
        cells.filter((cell) => Object.entries(wanted).every(([name, value]) => cell[name] === value)).length;
      for (const [mood, players] of Object.entries(report.emotions)) expect(players).toBe(count({ mood }));
      for (const [pattern, players] of Object.entries(report.engagement))
        expect(players).toBe(count({ pattern }));
      for (const { chapter, emotions } of report.byChapter)
        expect(emotions.playful).toBe(count({ chapter, mood: "playful" }));
      expect(report.moodByPattern.content.withdrawn).toBe(count({ mood: "content", pattern: "withdrawn" }));
    }

    const { stdout } = await runCli(["report", "population", "--active", "90d", "--json"], {
      DATABASE_URL: game.url,
    });
    const [all] = await game.query(FIGURES, ["90 days", null, null]);
    expect(JSON.parse(stdout).players).toBe(all?.players);
  });
});
