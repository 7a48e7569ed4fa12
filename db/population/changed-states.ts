import { type SQL, sql } from "drizzle-orm";
import { epochMs, onlyRow, rows, type Tx } from "@/db/database";
import { columnsMark } from "@/db/summaries/log-columns";
import { STATE_FORMAT } from "@/lib/population/columns";

/** A save can commit this long after its `updated_at` and still be seen without an audit. */
const COMMIT_LAG = sql`interval '30 seconds'`;

/** A hundred times the size that raises an alert. A larger document is not read, and counts as damaged. */
const MAX_DOCUMENT_BYTES = 2 ** 20;

export const STATE_COLUMNS_MARK: SQL = columnsMark(
  "bayesian_states",
  "^(user_id|state_json|created_at|updated_at)$",
);

const ROW_VERSION: SQL = sql`(state.xmin::text::int8 + (${STATE_COLUMNS_MARK} << 32))`;

/** The players whose state differs from its summary. With `since`, only among the recently updated. */
export async function changedStates(tx: Tx, since: Date | null): Promise<string[]> {
  const { ids } = await onlyRow<{ ids: string[] }>(
    tx,
    sql`
      select array(
        select user_id::text from bayesian_states state left join shadowboard.state_summaries summary using (user_id)
        where (summary.row_version, summary.format) is distinct from (${ROW_VERSION}, ${STATE_FORMAT}::int)
          ${since ? sql`and state.updated_at >= ${since.toISOString()}::timestamptz - ${COMMIT_LAG}` : sql``}
        order by state.updated_at desc
      ) as ids`,
  );
  return ids;
}

export type StateRow = {
  userId: string;
  rowVersion: number;
  version: number;
  createdAt: number;
  updatedAt: number;
  bytes: number;
  /** Null past `MAX_DOCUMENT_BYTES`. */
  json: string | null;
};

export function stateRows(tx: Tx, userIds: string[]): Promise<StateRow[]> {
  return rows(
    tx,
    sql`
      select user_id as "userId", ${ROW_VERSION}::float8 as "rowVersion", version,
             ${epochMs(sql`created_at`)} as "createdAt", ${epochMs(sql`updated_at`)} as "updatedAt",
             octet_length(document) as bytes,
             case when octet_length(document) <= ${MAX_DOCUMENT_BYTES} then document end as json
      from bayesian_states state, lateral (select state_json::text offset 0) printed (document)
      where user_id = any(${sql.param(userIds)}::uuid[])`,
  );
}
