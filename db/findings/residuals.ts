import { type SQL, sql } from "drizzle-orm";
import { answerOf } from "@/db/copy/ask";
import { type KeyName, momentsOf, typeOf } from "@/db/copy/columns";
import type { Copy } from "@/db/copy/copy";
import { list, name, struct } from "@/db/copy/sql";
import { PLACE_DIMENSIONS } from "@/lib/findings/finding";
import { OTHER_DIMENSIONS, type Residuals } from "@/lib/findings/other-dimensions";
import { MIN_OWN_PAIRS, MOST_NAMED, TAIL_CUTS, type Tail, type TopAccount } from "@/lib/findings/players";
import { METRICS, STATE_METRICS } from "@/lib/game";
import { DIMENSIONS, type DimensionName } from "@/lib/query/dimensions";
import type { View } from "@/lib/query/view";
import { SCALE } from "@/lib/summaries/reading";

/** A normal distribution's standard deviation is this many of its median absolute deviations. */
const SDS_A_MAD = 1.4826;

const eachMetric = (write: (metric: string) => string): SQL => sql.raw(METRICS.map(write).join());

/**
 * By `keys`: `<metric>_pairs`, and in points the `_sum` and the `_squares` of the differences, once the mean of each
 * chapter, experience and cohort is taken off. What the first search explains is thus not found again.
 */
function residualsBy(copy: Copy, view: View, keys: KeyName[]): SQL {
  const aggregates = [
    "messages" as const,
    ...momentsOf(METRICS, ["pairs", "difference", "differenceSquared"]),
  ];
  const place = sql.raw(PLACE_DIMENSIONS.join());
  return sql`(
    with parts as materialized ${answerOf(copy, { view, by: [...PLACE_DIMENSIONS, ...keys], aggregates })}
    select ${list(keys.map(name))}, sum(messages)::double as messages,
           sum(${sql.raw(STATE_METRICS.map((metric) => `${metric}_differenceSquared`).join(" + "))}) / ${SCALE ** 2} as error,
           ${eachMetric(
             (
               m,
             ) => `sum(${m}_pairs)::double as ${m}_pairs, sum(${m}_difference - ${m} * ${m}_pairs) / ${SCALE} as ${m}_sum,
               sum(${m}_differenceSquared - 2 * ${m} * ${m}_difference + ${m} * ${m} * ${m}_pairs) / ${SCALE ** 2} as ${m}_squares`,
           )}
    from parts join (select ${place}, ${eachMetric((m) => `sum(${m}_difference) / greatest(sum(${m}_pairs), 1) as ${m}`)}
                     from parts group by all) using (${place})
    group by all)`;
}

/** Over `residualsBy` with `dimension` and `value`. */
function byValue(rows: SQL): SQL {
  const sums = STATE_METRICS.map(
    (m) => `{pairs: sum(${m}_pairs), sum: sum(${m}_sum), squares: sum(${m}_squares)} as ${m}`,
  );
  return sql`select dimension, value, "group", ${sql.raw(sums.join())} from ${rows} where value is not null group by all`;
}

const labelled = (dimension: DimensionName): SQL =>
  sql`${dimension} as dimension, ${name(dimension)}::varchar as value`;

export async function readMessageResiduals(copy: Copy, view: View): Promise<Residuals[]> {
  const found = await Promise.all(
    OTHER_DIMENSIONS.filter((dimension) => DIMENSIONS[dimension].of === "message").map((dimension) =>
      copy.rows<Residuals>(
        byValue(
          sql`(select *, ${labelled(dimension)} from ${residualsBy(copy, view, [dimension, "group"])})`,
        ),
      ),
    ),
  );
  return found.flat();
}

const TAILS = sql`
  with leans as (
    from (select *, unnest([${eachMetric((m) => `{metric: '${m}', pairs: ${m}_pairs, lean: ${m}_sum / ${m}_pairs}`)}], recursive := true) from own)
    where pairs >= ${MIN_OWN_PAIRS}
  )
  select metric, far, count(*) as players, sum(lean * pairs) / sum(pairs) as lean,
         ${struct(METRICS, (m) => sql.raw(`sum(${m}_sum ^ 2 / greatest(${m}_pairs, 1))`))} as excess,
         arg_max(userId::varchar, error, ${MOST_NAMED}) as userIds
  from leans join (select metric, median(lean) as middle, ${SDS_A_MAD} * mad(lean) as spread from leans group by all) using (metric)
  join (values (false, ${TAIL_CUTS.near}), (true, ${TAIL_CUTS.far})) cuts (far, cut) on abs(lean - middle) > cut * spread
  join directory using (player)
  group by metric, far, leans.lean > middle`;

/** `rows` has a `player` and an `amount`. */
function topAccount(figure: TopAccount["figure"], rows: SQL): SQL {
  return sql`
    select ${figure} as figure, userId::varchar as userId, amounts[1] as first, coalesce(amounts[2], 0) as second, total
    from (select arg_max(player, amount) as player, max(amount::double, 2) as amounts, sum(amount)::double as total from ${rows})
    join directory using (player)`;
}

export type PlayerResiduals = { residuals: Residuals[]; tails: Tail[]; tops: TopAccount[] };

/** All that the search needs of single players, from one pass. `p99` is the view's, in milliseconds. */
export async function readPlayerResiduals(
  copy: Copy,
  view: View,
  p99: number | null,
): Promise<PlayerResiduals> {
  const values = OTHER_DIMENSIONS.filter((dimension) => DIMENSIONS[dimension].of === "player").map(
    (dimension) => sql`select player, ${labelled(dimension)}
      from (select player, ${sql.raw(`(${DIMENSIONS[dimension].sql})::${typeOf(dimension)}`)} as ${name(dimension)} from players)`,
  );
  const slow = answerOf(copy, {
    view,
    tests: [{ keys: ["latency"], sql: sql`latency >= ${Math.round((p99 ?? 0) * SCALE)}` }],
    by: ["player"],
    aggregates: ["messages"],
  });
  const tops = [
    topAccount("messages", sql`(select player, messages as amount from own)`),
    topAccount("error", sql`(select player, error as amount from own)`),
    topAccount("slow", sql`(select player, messages as amount from ${slow})`),
  ];
  const listOf = (select: SQL): SQL => sql`array(select found from (${select}) found)`;
  const [found] = await copy.rows<PlayerResiduals>(sql`
    with own as materialized ${residualsBy(copy, view, ["player", "group"])}
    select ${listOf(byValue(sql`own join (${sql.join(values, sql` union all `)}) using (player)`))} as residuals,
           ${listOf(TAILS)} as tails, ${listOf(sql.join(tops, sql` union all `))} as tops`);
  return found as PlayerResiduals;
}
