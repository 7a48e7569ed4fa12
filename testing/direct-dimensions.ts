import { recordChanges } from "@/db/journeys/state-history";
import type { DimensionName } from "@/lib/query/dimensions";
import { DAY_MS } from "@/lib/time/units";
import { currentCopy } from "@/server/copy/current";
import { syncSummaries } from "@/server/summaries/sync";
import { fillGameDatabase } from "@/testing/game-database";
import { testGame, withRollups } from "@/testing/test-game";

export const ZONE = "Australia/Lord_Howe";
const LOCAL = `("timestamp" at time zone '${ZONE}')`;

const RECORDED_AT = Date.now() - 30 * DAY_MS;

const largest = (weights: string, names: string) => `case when state_json is null then 'missing' else (
  select case when count(*) > 1 then 'tied' else min(('{${names}}'::text[])[place]) end
  from (select place, rank() over (order by weight::numeric desc)
        from jsonb_array_elements(state_json #> '{${weights}}') with ordinality as each (weight, place)) ranked
  where rank = 1) end`;

/** Each dimension in Postgres, over a row of the log with its player's state and assignment. */
export const DIRECT: Record<DimensionName, string> = {
  chapter: "case when chapter between 1 and 5 then chapter else 0 end",
  cohort: `case when "timestamp" >= assigned_at then cohort else 'unassigned' end`,
  experience: `case when total_messages > 200 then '201+' when total_messages > 50 then '51-200'
    when total_messages > 10 then '11-50' when total_messages > 0 then '1-10' else 'unknown' end`,
  hour: `extract(hour from ${LOCAL})`,
  weekday: `to_char(${LOCAL}, 'FMday')`,
  day: `${LOCAL}::date`,
  week: `date_trunc('week', ${LOCAL})::date`,
  release: `coalesce((select name from shadowboard.releases where at <= "timestamp" order by at desc limit 1), 'initial')`,
  moodThen: `case when user_id::text < '8' and "timestamp" > to_timestamp(${RECORDED_AT / 1000}) then 'playful' else 'unknown' end`,
  mood: "coalesce(state_json #>> '{emotional,current_state}', 'missing')",
  pattern: largest("engagement,dirichlet", "responsive,hyperactive,withdrawn,inconsistent"),
  timing: largest("timing,dirichlet", "instant,fast,moderate,slow,very_slow"),
  vice: largest(
    "vice,dirichlet",
    "intellectual_dominance,risk_taking,substances,sexuality,emotional_intensity,rule_breaking,dark_humor,vulnerability",
  ),
  emotion: largest("player_emotion,estimate", "positive,neutral,concerned,frustrated,sad,angry"),
  tension: `case when state_json is null then 'missing'
    when (state_json #>> '{surprise,tension}')::numeric > 0.5 then 'high' else 'normal' end`,
  safety: `case when state_json is null then 'missing'
    when (select avg((valence::numeric < 0)::int) from jsonb_array_elements(state_json -> 'recent_valences') valence) > 0.25
    then 'over' else 'within' end`,
  joined: `date_trunc('week', least(state.created_at, min("timestamp") over (partition by user_id)) at time zone '${ZONE}')::date`,
  segment: `case when state_json #>> '{emotional,current_state}' = 'anxious' then 'Anxious'
    when state_json #>> '{emotional,current_state}' = 'playful' then 'Playful' else 'none' end`,
};

export async function untidyCopy() {
  const game = withRollups(await testGame({ SHADOWBOARD_TIME_ZONE: ZONE }));
  await fillGameDatabase(game.url, { players: 120, rows: 4_000, seed: 0.7 });
  await game.query(`
    update bayesian_shadow_log set bay_trust = 'NaN', bayesian_latency_ms = null where id % 31 = 0;
    update bayesian_shadow_log set det_composite = null, chapter = 7, total_messages = 0 where id % 37 = 0;
    update bayesian_states set state_json = jsonb_set(state_json, '{recent_valences}', '[-0.9, -0.5, 0.1, 0.2, 0.3]')
    where user_id::text < '3';
    insert into shadowboard.releases (name, at, description, author)
    values ('v2', now() - interval '1000 hours', '', 'Pat'), ('it''s v3', now() - interval '200 hours', '', 'Pat');
    delete from bayesian_states where user_id::text > 'e';
    insert into shadowboard.segments (name, rule, saved_by, saved_at)
    values ('Anxious', '{"mood": "anxious"}', 'Ada', now()), ('Playful', '{"mood": "playful"}', 'Ada', now())`);
  const recorded = await game.query(
    "select user_id from bayesian_shadow_log where user_id::text < '8' group by 1",
  );
  const tracked = { at: RECORDED_AT, mood: "playful", pattern: "tied", chapter: 1, tension: "high" } as const;
  const sightings = recorded.map(({ user_id }) => ({ userId: String(user_id), ...tracked }));
  await game.context.db.write("record", (tx) => recordChanges(tx, sightings));
  await syncSummaries(game.context);
  return { game, copy: await currentCopy(game.context) };
}
