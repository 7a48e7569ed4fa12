import {
  createGameDatabase,
  fillGameDatabase,
  type GameDatabase,
  onConnection,
  type Workload,
} from "@/testing/game-database";

/** At 10M rows, 50,000 messages. */
const ROWS_PER_LONG_HISTORY_ROW = 200;

/** The workload, in which one player also has a very long history. */
export async function filledGame(serverUrl: string, workload: Workload): Promise<GameDatabase> {
  const game = await createGameDatabase(serverUrl);
  await fillGameDatabase(game.url, workload);
  const messages = Math.ceil(workload.rows / ROWS_PER_LONG_HISTORY_ROW);
  await game.query(
    `with chosen as (
       update bayesian_states set state_json = jsonb_set(state_json, '{meta,total_messages}', to_jsonb($1::int))
       where user_id = (select user_id from bayesian_shadow_log order by id limit 1) returning user_id
     )
     update bayesian_shadow_log set user_id = chosen.user_id from chosen where id % ${ROWS_PER_LONG_HISTORY_ROW} = 0`,
    [messages],
  );
  await game.query("vacuum analyze bayesian_shadow_log");
  await onConnection(game.superuserUrl, "checkpoint");
  return game;
}
