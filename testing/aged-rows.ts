import { expect } from "vitest";
import { playerId } from "./game-rows";

const [IDLE, RECENT, STILL_LOGGING, NO_OBJECT] = [1, 2, 3, 4].map(playerId);
const ago = (days: number) => `now() - interval '${days} days'`;

/** Rows on both sides of each retention limit. The first statement is for databases that have `auth.users`. */
export const AGED_ROWS = [
  `insert into auth.users values ('${IDLE}'), ('${RECENT}'), ('${STILL_LOGGING}'), ('${NO_OBJECT}')`,
  `insert into bayesian_states (user_id, state_json, updated_at) values
     ('${IDLE}', '{"own": 1}', ${ago(200)}), ('${RECENT}', '{}', ${ago(179)}),
     ('${STILL_LOGGING}', '{}', ${ago(200)}), ('${NO_OBJECT}', '[]', ${ago(200)})`,
  `insert into bayesian_shadow_log (user_id, "timestamp")
   select '${RECENT}'::uuid, ${ago(92)} from generate_series(1, 6000) union all select '${STILL_LOGGING}', ${ago(89)}`,
];

export async function expectMaintained(query: (text: string) => Promise<unknown>) {
  expect(await query("select user_id from bayesian_shadow_log")).toEqual([{ user_id: STILL_LOGGING }]);
  const days = "extract(day from now() - updated_at)::int as days";
  expect(await query(`select state_json, version, ${days} from bayesian_states order by user_id`)).toEqual([
    { state_json: { own: 1, archived: true }, version: 2, days: 200 },
    { state_json: {}, version: 1, days: 179 },
    { state_json: {}, version: 1, days: 200 },
    { state_json: [], version: 1, days: 200 },
  ]);
}
