import { nice, ticks } from "d3-array";
import { sql } from "drizzle-orm";
import type { Copy } from "@/db/copy/copy";
import { list } from "@/db/copy/sql";
import { countedPlayers } from "@/db/explore/player-sums";
import type { PlayerSource } from "@/lib/explore/measures";
import type { View } from "@/lib/query/view";

const ABOUT_BINS = 24;
/** So that one extreme player does not squeeze all the others into a bar. */
const BEYOND_EACH_END = 0.005;

export type OwnBin = { from: number; to: number; count: number; least?: number; below?: number };

/** The players by their own value. The outer bins are open, so every player who has one is in a bin. */
export async function readOwnValues(copy: Copy, source: PlayerSource, view: View): Promise<OwnBin[]> {
  if (!source.own) return [];
  const values = sql`(select (${sql.raw(source.own)})::double as own from ${countedPlayers(copy, source, view)})`;
  const [found] = await copy.rows<{ ends: [number, number] | null }>(
    sql`select quantile_disc(own, [${BEYOND_EACH_END}, ${1 - BEYOND_EACH_END}]) as ends from ${values}`,
  );
  if (!found?.ends) return [];
  const [low, high] = found.ends;
  const edges = ticks(...nice(low, high - low > 1e-6 ? high : low + 1, ABOUT_BINS), ABOUT_BINS);
  const inner = edges.slice(1, -1);
  const counts = await copy.rows<{ bin: number; count: number }>(sql`
    select list_sum([${list(inner.map((edge) => sql`(own >= ${edge})::int`))}])::int as bin, count(*) as count
    from ${values} where own is not null group by all`);
  return edges.slice(1).map((to, bin) => ({
    from: edges[bin] as number,
    to,
    count: counts.find((each) => each.bin === bin)?.count ?? 0,
    least: inner[bin - 1],
    below: inner[bin],
  }));
}
