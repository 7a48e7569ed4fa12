import { type SQL, sql } from "drizzle-orm";
import type { Workspace } from "@/db/copy/copy";
import { list, name, stampOf } from "@/db/copy/sql";
import { CODE_BITS, CODES, FIELD_BITS, TRACKED } from "@/lib/journeys/state-history";
import { DIMENSIONS } from "@/lib/query/dimensions";
import { ALL_TIME } from "@/lib/query/view";
import type { Span } from "@/lib/time/period";

// `state_changes` is the state history unpacked. A row is in force after the stamp `since`, up to and including
// `until`, when the mood and the pattern become `next_mood` and `next_pattern`.

function unpacked(change: string, field: (typeof TRACKED)[number]): string {
  const values = CODES[field].map((value) => `'${value}'`);
  const place = `(${change} >> ${FIELD_BITS * TRACKED.indexOf(field)}) & ${2 ** FIELD_BITS - 1}`;
  return `[${values}][1 + (${place})]::enum(${values})`;
}

export function stateChangeRows(chosen: SQL): SQL {
  const fields = TRACKED.map((field) => sql`${sql.raw(unpacked("change", field))} as ${name(field)}`);
  return sql`
    select player, (change >> ${CODE_BITS}) * 1000 as since,
           coalesce((later >> ${CODE_BITS}) * 1000, ${stampOf(ALL_TIME.end)}) as until, ${list(fields)},
           ${sql.raw(`${unpacked("later", "mood")} as next_mood, ${unpacked("later", "pattern")} as next_pattern`)}
    from (select player, unnest(changes) as change, unnest(changes[2:]) as later
          from histories join directory using (userId) where ${chosen})`;
}

/** Gives `recorded_mood` to the rows of `messages`, an alias, which lie in `span`. */
export function joinRecordedMood(messages: string, { start, end }: Span): SQL {
  return sql`left join (select player as whose, mood::varchar as recorded_mood, since as mood_since, until as mood_until
                        from state_changes where until >= ${stampOf(start)} and since < ${stampOf(end)})
    on whose = ${name(messages)}.player and stamp > mood_since and stamp <= mood_until`;
}

/** Follows `histories`, corrects the `moodThen` of the messages that are already loaded, and adds to `changed_days`. */
export async function followStateChanges({ rows }: Workspace): Promise<void> {
  const chosen = sql`player in (select player from histories_changes join directory using (userId)
                                union select player from directory_changes)`;
  const changes = sql`select serial from histories_changes union all select serial from directory_changes limit 1`;
  if ((await rows(changes)).length === 0) return;
  await rows(sql`create temp table fresh_changes as ${stateChangeRows(chosen)};
    create temp table old_changes as from state_changes where ${chosen};
    delete from state_changes where ${chosen}; insert into state_changes from fresh_changes`);
  // A change is recorded as it is seen, so nearly always no message is newer.
  const [found] = await rows<{ start: number | null }>(sql`
    select min(since) // 1000 as start from (
      select player, since, mood from fresh_changes union all select player, since, mood from old_changes
    ) where since < (select max(stamp) from messages) group by player, since, mood having count(*) = 1 order by 1 limit 1`);
  if (found?.start == null) return;
  await rows(sql`
    create temp table restated as
      select position, day, ${sql.raw(DIMENSIONS.moodThen.sql)} as restated
      from (select rowid as position, * from messages where stamp > ${stampOf(found.start)} and ${chosen}) loaded
      ${joinRecordedMood("loaded", { ...ALL_TIME, start: found.start })} where moodThen::varchar <> restated;
    insert into changed_days select distinct day from restated;
    update messages set moodThen = restated.restated from restated
    where stamp > ${stampOf(found.start)} and messages.rowid = position`);
}
