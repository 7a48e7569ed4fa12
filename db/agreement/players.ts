import { type SQL, sql } from "drizzle-orm";
import { answerOf, type Test } from "@/db/copy/ask";
import { REACHED_SHIFTS } from "@/db/copy/columns";
import type { Copy } from "@/db/copy/copy";
import { list, name, stampOf } from "@/db/copy/sql";
import type { ThresholdTally } from "@/lib/agreement/thresholds";
import { CHAPTERS, type Metric } from "@/lib/game";
import type { View } from "@/lib/query/view";
import { SCALE } from "@/lib/summaries/reading";

// A set of chapters is a number with bit `1 << chapter` set for each.

type Scorer = "deterministic" | "bayesian";

const ALL_CHAPTERS = (1 << (CHAPTERS.length + 1)) - 1;

function inView(set: keyof typeof REACHED_SHIFTS): SQL {
  return sql`(coalesce(reached, 0) >> ${REACHED_SHIFTS[set]} & ${ALL_CHAPTERS})`;
}

/** Over `players`: the chapters in which a scorer had reached the threshold by the view's end, in the view or not. */
export function reachedBy(scorer: Scorer, { span, withExcluded }: View): SQL {
  const column = withExcluded ? `${scorer}EverReached` : `${scorer}Reached`;
  const bits = CHAPTERS.map(
    (chapter) => sql`if(${name(`${column}${chapter}`)} < ${stampOf(span.end)}, ${1 << chapter}, 0)`,
  );
  return sql`(${sql.join(bits, sql` + `)})`;
}

/** A row for each player with a message in the view, to be joined to `players`. */
export function playerTotals(copy: Copy, view: View, metric: Metric, tests?: Test[]): SQL {
  const [pairs, absolute] = [`${metric}_pairs`, `${metric}_absolute`] as const;
  return sql`(select player, messages, reached, ${name(pairs)} as pairs, ${name(absolute)} as absolute,
      absolute / nullif(pairs, 0) / ${SCALE} as mae
    from ${answerOf(copy, { view, tests, by: ["player"], aggregates: ["messages", "reached", pairs, absolute] })})`;
}

/** Over `playerTotals` and `players`. */
export function thresholdSets(view: View): Record<"played" | "premature" | "missed" | "both", SQL> {
  const [deterministic, bayesian] = [reachedBy("deterministic", view), reachedBy("bayesian", view)];
  return {
    played: inView("played"),
    premature: sql`(${inView("bayesian")} & ~${deterministic})`,
    missed: sql`(${inView("deterministic")} & ~${bayesian})`,
    both: sql`((${inView("bayesian")} | ${inView("deterministic")}) & ${deterministic} & ${bayesian})`,
  };
}

/** A few messages can be far apart by chance. */
export const MIN_RANKED_PAIRS = 10;
const MOST_RANKED = 25;

export type PlayerFigures = {
  /** Those with a pair. */
  players: number;
  thresholds: ThresholdTally[];
  mostDivergent: { userId: string; pairs: number; mae: number }[];
};

export async function readPlayerFigures(copy: Copy, view: View, metric: Metric): Promise<PlayerFigures> {
  const sets = Object.entries(thresholdSets(view)).map(([set, bits]) => sql`${bits} as ${name(set)}`);
  const [figures] = await copy.rows<PlayerFigures>(sql`
    with totals as materialized ${playerTotals(copy, view, metric)}
    select (select count(*) from totals where pairs > 0) as players,
           array(select tally from (select ${list(sets)}, count(*) as players
                                    from totals join players using (player) group by all) tally) as thresholds,
           array(select {userId: userId, pairs: pairs, mae: mae}
                 from (from totals where pairs >= ${MIN_RANKED_PAIRS} order by mae desc, player limit ${MOST_RANKED})
                 join directory using (player) order by mae desc, player) as mostDivergent`);
  return figures as PlayerFigures;
}
