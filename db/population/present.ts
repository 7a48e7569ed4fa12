import { type SQL, sql } from "drizzle-orm";
import { answerOf, conditionSql, isKept } from "@/db/copy/ask";
import type { Copy } from "@/db/copy/copy";
import { allOf } from "@/db/copy/sql";
import {
  type ActivePlayers,
  type ActiveWindow,
  DEFAULT_WINDOW,
  splitAtPresent,
  windowEndingAt,
} from "@/lib/population/active";
import { type View, WHOLE_LOG } from "@/lib/query/view";

// Tests of a row of `players`.

/** Updated since then and not archived, or archived but back in the log. */
export function isActiveSince(start: number): SQL {
  return sql`if(archived, lastStamp / 1000, updatedAt) >= ${start}`;
}

/** In the view's chapter and cohort at present, and with a message that meets its other conditions, if it has any. */
export function isPresentlyIn(copy: Copy, view: View): SQL {
  const { present, ofMessages } = splitAtPresent(view);
  const writers = answerOf(copy, { view: ofMessages, by: ["player"], aggregates: ["messages"] });
  return allOf([
    isKept(view),
    ...present.map(conditionSql),
    ...(ofMessages.conditions.length > 0 ? [sql`player in (select player from ${writers})`] : []),
  ]);
}

export function isAmong(copy: Copy, { start, view }: ActivePlayers): SQL {
  return allOf([isActiveSince(start), isPresentlyIn(copy, view)]);
}

/** Archiving stamps a state as updated, so archived ones say nothing about when the game was last played. */
async function surveyActivity(
  copy: Copy,
  since: number,
  now: number,
): Promise<{ anyone: boolean; newest: number | null }> {
  const [found] = await copy.rows<{ anyone: boolean; newest: number | null }>(sql`
    select count_if(${isActiveSince(since)}) > 0 as anyone, max(updatedAt) filter (not archived and updatedAt between 0 and ${now}) as newest
    from players`);
  return found ?? { anyone: false, newest: null };
}

/** With no window chosen it is 7 days, which end at the newest state if they would hold nobody. */
export async function activePlayers(
  copy: Copy,
  now: number,
  chosen?: ActiveWindow,
  view: View = WHOLE_LOG,
): Promise<ActivePlayers> {
  const rolling = { ...windowEndingAt(chosen ?? DEFAULT_WINDOW, now), view };
  if (chosen && chosen !== "latest") return rolling;
  const { anyone, newest } = await surveyActivity(copy, rolling.start, now);
  return newest === null || (anyone && !chosen) ? rolling : { ...windowEndingAt("latest", newest), view };
}
