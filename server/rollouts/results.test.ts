import { expect, test } from "vitest";
import { fillGameDatabase } from "@/testing/game-database";
import { steering } from "@/testing/rollout-game";
import { describeOnServer, testGame, withRollups } from "@/testing/test-game";

/** One row a player, straight from the game's tables. $1 is the time zone, and $2 the present. */
const PLAYERS = `
  with gaps as (
    select user_id, "timestamp" - lag("timestamp") over (partition by user_id order by "timestamp") as gap,
           timezone($1, "timestamp")::date - timezone($1, assigned_at)::date as day
    from bayesian_shadow_log join bayesian_ab_assignments using (user_id) where "timestamp" >= assigned_at
  ), players as (
    select user_id, cohort, assigned_at, count(day)::float8 as messages,
           count(day) filter (where gap is null or gap > interval '30 minutes')::float8 as sessions,
           extract(epoch from $2 - assigned_at)::float8 / 86400 as days,
           timezone($1, $2::timestamptz)::date - timezone($1, assigned_at)::date as days_begun,
           coalesce(array_agg(day) filter (where day is not null), '{}') as returns,
           timezone($1, (timezone($1, assigned_at)::date - 14)::timestamp) as history_from
    from bayesian_ab_assignments left join gaps using (user_id) group by user_id
  )`;

const close = (value: number) => expect.closeTo(value, 6);

describeOnServer("results on the synthetic workload", () => {
  test.each(["UTC", "America/New_York"])("equal direct SQL in %s", async (timeZone) => {
    const game = withRollups(await testGame({ SHADOWBOARD_TIME_ZONE: timeZone }));
    await fillGameDatabase(game.url, { players: 600, rows: 24_000, seed: 0.3 });
    // Staggered, and for many exactly at a message in the middle of a session.
    await game.query(`
      update bayesian_ab_assignments game set assigned_at = coalesce(
        (select "timestamp" from bayesian_shadow_log where user_id = game.user_id and "timestamp" > now() - interval '45 days'
         order by id offset 3 limit 1), assigned_at)`);
    const now = Date.now();
    game.context.now = () => now;
    const report = await steering(game.context, 2).report();
    const direct = (query: string) => game.query(`${PLAYERS} ${query}`, [timeZone, new Date(now)]);
    const byArm = (columns: string, from = "players") =>
      direct(`select cohort, ${columns} from ${from} group by 1 order by 1 desc`);
    const outcome = (name: string) => report.outcomes[name].bayesian_phase2;

    expect(report.arms).toMatchObject(
      await byArm("count(*)::int as players, sum(messages) as messages, sum(sessions) as sessions"),
    );

    const [control, treatment] = await byArm(`sum(messages) / sum(sessions) as ratio,
      (var_samp(messages) - 2 * avg(messages) / avg(sessions) * covar_samp(messages, sessions)
        + (avg(messages) / avg(sessions)) ^ 2 * var_samp(sessions)) / avg(sessions) ^ 2 / count(*) as variance, count(*)::int as n`);
    const rho = (-2 * Math.log(0.05) + Math.log(1 - 2 * Math.log(0.05))) / 5000;
    const k = (control.n + treatment.n) * rho + 1;
    const reach = Math.sqrt(
      ((control.variance + treatment.variance) * 2 * k * Math.log(Math.sqrt(k) / 0.05)) / (k - 1),
    );
    const difference = treatment.ratio - control.ratio;
    expect(outcome("messages_per_session")).toMatchObject({
      control: close(control.ratio),
      interval: [close(difference - reach), close(difference + reach)],
    });

    for (const day of [1, 7, 20]) {
      const kept = await byArm(
        `count(*)::int as players, avg((${day} = any(returns))::int)::float8 as share`,
        `players where days_begun > ${day}`,
      );
      expect(report.arms.map((arm) => arm.retention[day - 1])).toMatchObject(
        kept.map(({ players, share }) => ({ players, share: close(share) })),
      );
      if (day <= 7)
        expect(outcome(`retention_d${day}`).difference).toEqual(close(kept[1].share - kept[0].share));
    }

    const adjusted = await direct(`, paced as (
        select *, (select count(*) from bayesian_shadow_log log where log.user_id = players.user_id
                   and "timestamp" >= history_from and "timestamp" < assigned_at)
                  / (extract(epoch from assigned_at - history_from)::float8 / 86400) as pace from players
      ), centred as (select *, days * (pace - sum(days * pace) over () / sum(days) over ()) as z from paced
      ), residuals as (
        select *, messages - days * sum(messages) over arm / sum(days) over arm as e, z - days * sum(z) over arm / sum(days) over arm as f
        from centred window arm as (partition by cohort))
      select (sum(messages) - (select sum(e * f) / sum(f * f) from residuals) * sum(z)) / sum(days) as rate
      from residuals group by cohort order by cohort desc`);
    expect(outcome("messages_per_day")).toMatchObject({
      control: close(adjusted[0].rate),
      treatment: close(adjusted[1].rate),
    });

    const chapters = await direct(`
      select coalesce(
        (select chapter from bayesian_shadow_log where user_id = players.user_id and "timestamp" < assigned_at order by "timestamp" desc limit 1),
        (select chapter from bayesian_shadow_log where user_id = players.user_id order by "timestamp" limit 1), 0) as chapter,
        count(*)::int as players from players group by 1 order by 1`);
    expect(report.chapters.toSorted((a, b) => a.chapter - b.chapter)).toMatchObject(chapters);

    const states = await byArm(
      `var_samp(alpha / (alpha + beta)) as spread, count(*) filter (where state_json #>> '{emotional,current_state}' = 'anxious')::int as anxious`,
      "players join bayesian_states using (user_id), jsonb_to_record(state_json -> 'skip') skip (alpha float8, beta float8)",
    );
    expect(outcome("skip_spread").difference).toBeCloseTo(states[1].spread - states[0].spread, 10);
    expect(report.states.map(({ moods }) => moods.anxious)).toEqual(states.map(({ anxious }) => anxious));
  });
});
