import { eq, type SQL, sql } from "drizzle-orm";
import { rows, type Tx } from "@/db/database";
import { demoPlayers } from "@/db/schema/demo";
import type { Player } from "@/lib/demo/player";

export const PLAYER: SQL = sql`progress || jsonb_build_object('userId', user_id, 'nextAt', next_at)`;

export type Upcoming = { player: Player & { nextAt: number }; cohort: string | null };

/** The players who write next, soonest first, each with the cohort that they have now. */
export function upcomingPlayers(tx: Tx, limit: number): Promise<Upcoming[]> {
  return rows<Upcoming>(
    tx,
    sql`select ${PLAYER} as player, cohort
        from shadowboard.demo_players left join bayesian_ab_assignments using (user_id)
        where next_at is not null order by next_at limit ${limit}`,
  );
}

export async function savePlayers(tx: Tx, players: Player[]): Promise<void> {
  await tx.execute(sql`
    insert into shadowboard.demo_players (user_id, next_at, progress)
    select (player ->> 'userId')::uuid, (player ->> 'nextAt')::bigint, player - 'userId' - 'nextAt'
    from jsonb_array_elements(${JSON.stringify(players)}::jsonb) player
    on conflict (user_id) do update set next_at = excluded.next_at, progress = excluded.progress`);
}

export async function retirePlayer(tx: Tx, userId: string): Promise<void> {
  await tx.update(demoPlayers).set({ nextAt: null }).where(eq(demoPlayers.userId, userId));
}
