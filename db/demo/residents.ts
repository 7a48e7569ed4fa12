import { sql } from "drizzle-orm";
import { rows, type Tx } from "@/db/database";
import { PLAYER, savePlayers } from "@/db/demo/players";
import { keepStateStamps } from "@/db/game/keep-stamps";
import { STORED_STATE_COLUMNS } from "@/db/states/load-state";
import type { Resident } from "@/lib/demo/world";
import type { StoredState } from "@/lib/state/document";

export async function loadResidents(tx: Tx): Promise<Resident[]> {
  const found = await rows<StoredState & Omit<Resident, "state">>(
    tx,
    sql`select ${PLAYER} as player, cohort, ${STORED_STATE_COLUMNS}
        from shadowboard.demo_players join bayesian_states using (user_id)
        left join bayesian_ab_assignments using (user_id)`,
  );
  return found.map(({ player, cohort, ...state }) => ({ player, cohort, state }));
}

/** Writes the versions and times that the states would have, had each message been saved as it came. */
export async function saveResidents(tx: Tx, residents: Resident[]): Promise<void> {
  await savePlayers(
    tx,
    residents.map(({ player }) => player),
  );
  await keepStateStamps(tx);
  await tx.execute(sql`
    insert into bayesian_states (user_id, state_json, version, created_at, updated_at)
    select "userId", coalesce(document, 'null'), version, to_timestamp("createdAt" / 1000), to_timestamp("updatedAt" / 1000)
    from jsonb_to_recordset(${JSON.stringify(residents.map(({ state }) => state))}::jsonb)
      as state ("userId" uuid, document jsonb, version int, "createdAt" float8, "updatedAt" float8)
    on conflict (user_id) do update
      set state_json = excluded.state_json, version = excluded.version, updated_at = excluded.updated_at`);
}
