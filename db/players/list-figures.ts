import { type SQL, sql } from "drizzle-orm";
import { answerOf, isKept } from "@/db/copy/ask";
import type { Copy } from "@/db/copy/copy";
import { name, struct } from "@/db/copy/sql";
import { countedView, type Listing, playersListed } from "@/db/players/list-players";
import { LIST_FIGURES, type ListFigure, type ListSums } from "@/lib/players/list-figures";
import { DIMENSIONS } from "@/lib/query/dimensions";
import { SCALE } from "@/lib/summaries/reading";

/** The sums of the players inside and outside a listing, over the same messages. */
export function readListSums(copy: Copy, listing: Listing): Promise<ListSums[]> {
  const metric = listing.selection.metric ?? "composite";
  const [pairs, absolute, difference] = [
    `${metric}_pairs`,
    `${metric}_absolute`,
    `${metric}_difference`,
  ] as const;
  const { conditions, ...view } = countedView(listing);
  const totals = answerOf(copy, {
    view: {
      ...view,
      conditions: conditions.filter(({ dimension }) => DIMENSIONS[dimension].of === "message"),
    },
    by: ["player"],
    aggregates: ["messages", pairs, absolute, difference],
  });
  const ratios: Record<ListFigure, [SQL, SQL]> = {
    messages: [sql`sum(messages)`, sql`count(messages)`],
    mae: [sql`sum(${name(absolute)}) / ${SCALE}`, sql`sum(${name(pairs)})`],
    bias: [sql`sum(${name(difference)}) / ${SCALE}`, sql`sum(${name(pairs)})`],
    composite: [sql`sum(composite)`, sql`count(composite)`],
    highTension: [sql`count_if(highTension)`, sql`count(tension)`],
    overSafetyLimit: [sql`count_if(overSafetyLimit)`, sql`count(negativeShare)`],
  };
  const sums = struct(LIST_FIGURES, (figure) => {
    const [top, bottom] = ratios[figure];
    const players = figure === "mae" || figure === "bias" ? sql`count_if(${name(pairs)} > 0)` : bottom;
    return sql`[coalesce(${top}, 0), coalesce(${bottom}, 0), coalesce(${players}, 0)]::double[]`;
  });
  return copy.rows(sql`
    select "group", player in (select player from ${playersListed(copy, listing)}) as listed, ${sums} as sums
    from players left join ${totals} using (player) where ${isKept(view)} group by all`);
}
