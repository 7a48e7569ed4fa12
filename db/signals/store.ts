import { type SQL, sql } from "drizzle-orm";
import { countChanged, instant, lock, onlyRow, rows, type Tx } from "@/db/database";
import { STAGED } from "@/db/import/staging";
import { UserError } from "@/lib/errors";
import { MAX_SIGNAL_NAMES } from "@/lib/signals/signal";
import type { Span } from "@/lib/time/period";

// `given` is a table with `position`, `name`, `value`, `at` and `user_id`.

/** The audit subject of every removal of signals. */
export const SIGNALS_SUBJECT = "signals";

/** Each name once, by one step through the index for each. */
const SIGNAL_NAMES: SQL = sql`(
  with recursive names as (
    select min(name) as name from shadowboard.signals
    union all select (select min(name) from shadowboard.signals where name > names.name) from names where name is not null)
  select name from names where name is not null)`;

export async function signalNames(tx: Tx): Promise<string[]> {
  return (await rows<{ name: string }>(tx, sql`select name from ${SIGNAL_NAMES} names`)).map(
    ({ name }) => name,
  );
}

/**
 * The positions of the rows that are stored already. Equal rows of one batch all count, since a hundred people can give
 * one answer on one day, so a row is known by its content and by how many equal ones come before it.
 */
function storedAlready(given: SQL): SQL {
  return sql`
    select position
    from (select *, row_number() over (partition by name, at, value, user_id order by position) as nth from ${given} given) sent
    join (select name, at, value, coalesce(user_id::text, '') as player, count(*) as held from shadowboard.signals
          where (name, at) in (select name, at from ${given} given) group by 1, 2, 3, 4) stored using (name, at, value)
    where player = coalesce(user_id::text, '') and nth <= held`;
}

/** Keeps other writers out until the transaction ends, and refuses names past the limit. */
export async function admitSignals(tx: Tx, given: SQL): Promise<void> {
  await lock(tx, "signals");
  const { names } = await onlyRow<{ names: number }>(
    tx,
    sql`select count(*)::int as names from (${SIGNAL_NAMES} union select name from ${given} given) names`,
  );
  if (names > MAX_SIGNAL_NAMES)
    throw new UserError(
      `Nothing was stored: there would be ${names} signal names, and the limit is ${MAX_SIGNAL_NAMES}. Keep ids out of names, or remove signals that are no longer sent.`,
      413,
    );
}

export async function markStoredSignals(tx: Tx): Promise<void> {
  await tx.execute(sql`analyze import_rows`);
  await tx.execute(sql`insert into import_outcomes (position, outcome)
    select position, 'unchanged' from (${storedAlready(STAGED)}) stored`);
}

/** Returns how many rows were new. Call `admitSignals` first. */
export function addSignals(tx: Tx, given: SQL): Promise<number> {
  return countChanged(
    tx,
    sql`insert into shadowboard.signals (name, value, at, user_id)
        select name, value, at, user_id from ${given} given left join (${storedAlready(given)}) stored using (position)
        where stored.position is null order by given.position`,
  );
}

export function deleteSignals(tx: Tx, name: string, { start, end }: Span): Promise<number> {
  return countChanged(
    tx,
    sql`delete from shadowboard.signals where name = ${name} and at >= ${instant(start)} and at < ${instant(end)}`,
  );
}
