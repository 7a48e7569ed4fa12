import { setTimeout as sleep } from "node:timers/promises";
import { median } from "d3-array";
import { randomInt, randomLcg } from "d3-random";
import { type Bench, timed } from "@/bench/bench";

const MESSAGES_A_SECOND = 50;

/** What the game does for a message: it saves the player's state and logs both scores. */
const WRITE = `
  with saved as (
    update bayesian_states set state_json = jsonb_set(state_json, '{surprise,tension}', to_jsonb(random() ^ 6))
    where user_id = $1 returning state_json
  ), scores as (select 40 + 30 * random() as det, 8 * random() - 4 as gap)
  insert into bayesian_shadow_log (
    user_id, message_id, det_intimacy, det_passion, det_trust, det_secureness, det_composite,
    bay_intimacy, bay_passion, bay_trust, bay_secureness, bay_composite, chapter, total_messages, bayesian_latency_ms)
  select $1, gen_random_uuid(), det, det, det, det, det, det + gap, det + gap, det + gap, det + gap, det + gap,
         (state_json #>> '{meta,chapter}')::int, (state_json #>> '{meta,total_messages}')::int, 6 + 6 * random()
  from saved, scores`;

/** `lockWaits` counts the times that a sample, ten a second, found a write waiting for a lock. */
export type Writer = { stop: () => Promise<{ medianMs: number; lockWaits: number }> };

const WAITING = `select count(*)::int as waiting from pg_stat_activity
  where datname = current_database() and wait_event_type = 'Lock' and application_name <> 'shadowboard'`;

export async function startWriter({ game, seed }: Bench): Promise<Writer> {
  const players = await game.query("select user_id from bayesian_states order by updated_at desc limit 5000");
  const pick = randomInt.source(randomLcg(seed))(players.length);
  const writes: number[] = [];
  let [stopped, lockWaits] = [false, 0];

  const write = async (): Promise<void> => {
    for (let due = performance.now(); !stopped; due += 1000 / MESSAGES_A_SECOND) {
      await sleep(Math.max(0, due - performance.now()));
      writes.push((await timed(() => game.query(WRITE, [players[pick()]?.user_id]))).ms);
    }
  };
  const watch = async (): Promise<void> => {
    for (; !stopped; await sleep(100)) lockWaits += (await game.query(WAITING))[0]?.waiting;
  };
  const running = Promise.all([write(), watch()]);
  return {
    stop: async (): ReturnType<Writer["stop"]> => {
      stopped = true;
      await running;
      return { medianMs: median(writes) ?? Number.NaN, lockWaits };
    },
  };
}
