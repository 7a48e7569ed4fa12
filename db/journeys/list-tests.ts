import { type SQL, sql } from "drizzle-orm";
import { answerOf } from "@/db/copy/ask";
import type { Copy } from "@/db/copy/copy";
import { allOf, list, name, stampOf } from "@/db/copy/sql";
import { changesIn, newcomersIn, staysIn } from "@/db/journeys/paths";
import { UNASSIGNED_COHORT } from "@/lib/game";
import type { FlowName } from "@/lib/journeys/report";
import { TRACKED } from "@/lib/journeys/state-history";
import type { PlayerSelection } from "@/lib/players/selection";
import { DEFAULT_WINDOW, windowEndingAt } from "@/lib/population/active";
import type { Condition } from "@/lib/query/conditions";
import { EVERY_ROW, type View } from "@/lib/query/view";

// The player list's filters on what players did, as tests of a row of `players`.

/** Whether the histories can say how it stood at a past moment. */
export function isRecorded({ dimension }: Condition): boolean {
  return [...TRACKED, "cohort"].includes(dimension);
}

/** With a message in the 7 days up to a moment, and then meeting these conditions. */
export function wasActiveAt(copy: Copy, at: number, conditions: Condition[]): SQL {
  const { start } = windowEndingAt(DEFAULT_WINDOW, at);
  const view = { ...EVERY_ROW, span: { start, end: at + 1 } };
  const tests = conditions.map(
    ({ dimension, values, negated }) =>
      sql`${name(dimension)}::varchar ${sql.raw(negated ? "not in" : "in")} (${list(values.map((each) => sql`${each}`))})`,
  );
  return sql`player in (
    select player from (
      select player, mood, pattern, chapter, tension, coalesce(cohort, ${UNASSIGNED_COHORT}) as cohort
      from state_changes semi join ${answerOf(copy, { view, by: ["player"], aggregates: ["messages"] })} using (player)
      left join (select player, arg_max_null(cohort, assignments.serial) as cohort from assignments join directory using (userId)
                 where since <= ${stampOf(at)} group by all) using (player)
      where since <= ${stampOf(at)} and until > ${stampOf(at)}
    ) where ${allOf(tests)})`;
}

export function journeyTests(copy: Copy, selection: PlayerSelection, view: View, logStart: number): SQL[] {
  const { entered, advanced, returned, moved } = selection;
  const among = (rows: SQL): SQL => sql`player in (select player from ${rows})`;
  const tests: SQL[] = [];
  if (entered) {
    const happened = sql`coalesce(advanced < ${stampOf(view.span.end)}, false)`;
    const outcome = advanced ? sql`and ${happened} = ${sql.raw(String(advanced === "yes"))}` : sql``;
    tests.push(among(sql`${staysIn(copy, view)} where chapter = ${entered} and not wasThere ${outcome}`));
  }
  if (returned !== undefined) {
    const wrote = returned > 0 ? sql`and (weeks >> ${returned}) & 1 = 1` : sql``;
    tests.push(among(sql`${newcomersIn(copy, view, logStart)} where not playedBefore ${wrote}`));
  }
  if (moved) {
    const [field, from, to] = moved.split(".") as [FlowName, string, string];
    tests.push(
      among(sql`state_changes where ${changesIn(view, field)}
        and ${name(field)}::varchar = ${from} and ${name(`next_${field}`)}::varchar = ${to}`),
    );
  }
  return tests;
}
