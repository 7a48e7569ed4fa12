import { sql } from "drizzle-orm";
import { epochMs, rows, type Tx } from "@/db/database";
import type { StateBackup } from "@/lib/erasure/erasure";

// Documents are copied inside Postgres, which keeps numbers that are too long for JavaScript.

export async function backUpState(tx: Tx, userId: string, actor: string, reason: string): Promise<void> {
  await tx.execute(sql`
    insert into shadowboard.state_backups (user_id, actor, reason, version, document)
    select user_id, ${actor}, ${reason}, version, state_json from bayesian_states where user_id = ${userId}`);
}

/** The newest first. */
export function listBackups(tx: Tx, userId: string): Promise<StateBackup[]> {
  return rows<StateBackup>(
    tx,
    sql`select id::float8, ${epochMs(sql`at`)} as at, actor, reason, version
        from shadowboard.state_backups where user_id = ${userId} order by id desc`,
  );
}

/** Returns the new version, or null if the state is no longer at `version`. */
export async function putBackupBack(tx: Tx, backupId: number, version: number): Promise<number | null> {
  const [saved] = await rows<{ version: number }>(
    tx,
    sql`update bayesian_states state
        set state_json = backup.document, version = state.version + 1, updated_at = now()
        from shadowboard.state_backups backup
        where backup.id = ${backupId} and state.user_id = backup.user_id and state.version = ${version}
        returning state.version`,
  );
  return saved?.version ?? null;
}
