import { expect, test } from "vitest";
import { adjustRatios } from "@/lib/stats/regression";
import { selfCheck } from "@/server/rollouts/self-check";
import { fillGameDatabase } from "@/testing/game-database";
import { steering } from "@/testing/rollout-game";
import { regressionSums } from "@/testing/sums";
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
    const [{ planned }] = await direct(
      "select greatest(200, count(*))::int as planned from players where assigned_at < (select min(assigned_at) from players) + interval '672 hours'",
    );
    const rho = (-2 * Math.log(0.05) + Math.log(1 - 2 * Math.log(0.05))) / planned;
    const k = (control.n + treatment.n) * rho + 1;
    const reach = Math.sqrt(
      ((control.variance + treatment.variance) * 2 * k * Math.log(Math.sqrt(k) / 0.05)) / (k - 1),
    );
    const difference = treatment.ratio - control.ratio;
    expect(outcome("messages_per_session").raw).toMatchObject({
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
        expect(outcome(`retention_d${day}`).raw.difference).toEqual(close(kept[1].share - kept[0].share));
    }

    const past = await direct(`, earlier as (
        select user_id, "timestamp" as at, chapter, "timestamp" >= history_from as recent,
               timezone($1, "timestamp")::date - timezone($1, assigned_at)::date as day,
               coalesce("timestamp" - lag("timestamp") over (partition by user_id order by "timestamp") > interval '30 minutes', true) as opens
        from bayesian_shadow_log join players using (user_id) where "timestamp" < assigned_at)
      select cohort, messages, sessions, days, days_begun, 7 = any(returns) as returned, past.*
      from players, lateral (
        select count(*) filter (where recent)::int as sent, count(*) filter (where recent and opens)::int as opened,
               count(distinct day) filter (where recent)::int as active, bool_or(day = -7) as week_before,
               extract(epoch from assigned_at - max(at))::float8 / 86400 as idle, extract(epoch from assigned_at - min(at))::float8 / 86400 as tenure,
               coalesce((array_agg(chapter order by at desc))[1]::text, 'none') as chapter
        from earlier where user_id = players.user_id) past`);
    const scaleOf = (count: string) => {
      const counts = past
        .map((player) => player[count])
        .filter(Boolean)
        .sort((a, b) => a - b);
      return (player) => Math.min(1, counts[Math.ceil(0.99 * counts.length) - 1] / player[count]);
    };
    const [scale, earlierScale] = [scaleOf("messages"), scaleOf("sent")];
    const covariates = (player, same = earlierScale(player) * player.sent) => [
      ...[Number(player.idle !== null), same, earlierScale(player) * player.opened, player.active],
      ...[player.idle, player.tenure].map(Math.log1p),
    ];
    const growing = (player) =>
      covariates(player).map(
        (x, term) => (x * player.days) / (term === 1 || term === 2 ? 1 + player.idle / 3 : 1),
      );
    const termsOf = {
      messages_per_session: (each) => [
        scale(each) * each.messages,
        scale(each) * each.sessions,
        ...growing(each),
      ],
      messages_per_day: (each) => [scale(each) * each.messages, each.days, ...growing(each)],
      retention_d7: (each) =>
        each.days_begun > 7 && [Number(each.returned), 1, ...covariates(each, Number(each.week_before))],
    };
    for (const [name, terms] of Object.entries(termsOf)) {
      const [control, treatment] = adjustRatios(
        report.arms.map(({ cohort }) =>
          regressionSums(
            past
              .filter((each) => each.cohort === cohort)
              .map(terms)
              .filter(Boolean),
          ),
        ),
      );
      expect(outcome(name), name).toMatchObject({
        control: close(control.value),
        treatment: close(treatment.value),
      });
      expect(outcome(name).control).not.toEqual(close(outcome(name).raw.control));
    }
    for (const { value, players } of report.groups.filter(({ by }) => by === "chapter"))
      expect(players).toBe(past.filter(({ chapter }) => chapter === value).length);

    if (timeZone === "UTC") {
      const [checked] = (await selfCheck(game.context)).outcomes;
      expect(checked.falseAlarms).toBeLessThanOrEqual(0.05);
      expect(checked.fixedHorizonAlarms).toBeGreaterThan(0.1);
    }

    const states = await byArm(
      `var_samp(alpha / (alpha + beta)) filter (where messages > 0) as spread, count(*) filter (where state_json #>> '{emotional,current_state}' = 'anxious')::int as anxious`,
      "players join bayesian_states using (user_id), jsonb_to_record(state_json -> 'skip') skip (alpha float8, beta float8)",
    );
    expect(outcome("skip_spread").raw.difference).toBeCloseTo(states[1].spread - states[0].spread, 10);
    expect(report.states.map(({ moods }) => moods.anxious)).toEqual(states.map(({ anxious }) => anxious));
  });
});
