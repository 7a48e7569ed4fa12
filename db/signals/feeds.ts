import { sql } from "drizzle-orm";
import type { Copy } from "@/db/copy/copy";
import { signalValues, VALUE_SUMS } from "@/db/signals/values";
import { CONTROL_COHORT } from "@/lib/game";
import { FEED_DAYS, type FeedSums } from "@/lib/gates/feed";
import type { View } from "@/lib/query/view";
import { DAY_MS } from "@/lib/time/units";

/** A criterion is about the new system, so what players sent from control is left out. */
export function readFeedSums(copy: Copy, names: string[], view: View): Promise<FeedSums[]> {
  return copy.rows(sql`
    with kept as materialized (
      select serial, name, value, stamp, userId, "group", day, userId is null as wholeGame
      from ${signalValues(copy, names, view, ["day", "cohort"])} where not excluded and cohort <> ${CONTROL_COHORT}),
    fed as materialized (
      from kept natural join (select name, wholeGame, max(stamp) as newest from kept group by all)
      where stamp > newest - ${FEED_DAYS * DAY_MS * 1000})
    from (select name, wholeGame, max(stamp) // 1000 as newestAt, arg_max(value, serial) as latest
          from fed where stamp = newest group by all)
    natural join (
      select name, wholeGame, list({"group": "group", players: players, cases: cases, trials: trials, answers: answers, means: means} order by "group") as groups
      from (select name, wholeGame, "group", count(userId) as players, fsum(total) as cases, sum(sent)::bigint as trials,
                   sum(answers)::bigint as answers, fsum(total / sent) as means
            from (select name, wholeGame, "group", userId, ${VALUE_SUMS} from fed group by all) group by all) group by all)
    natural join (
      select name, wholeGame, list({day: day::varchar, value: value} order by day) as trend
      from (select name, wholeGame, day, avg(value) as value from fed group by all) group by all)`);
}
