import { groups } from "d3-array";
import { sql } from "drizzle-orm";
import { answerOf, ask } from "@/db/copy/ask";
import { momentsOf } from "@/db/copy/columns";
import type { Copy } from "@/db/copy/copy";
import { list, name, tableOf } from "@/db/copy/sql";
import type { Cell, Cube, Segment } from "@/lib/agreement/cube";
import { METRICS, type Metric } from "@/lib/game";
import { narrowed, type View } from "@/lib/query/view";
import { MIN_PLAYERS } from "@/lib/stats/estimate";
import { momentsReader, noMoments, PLAYER_GROUPS } from "@/lib/stats/moments";

/** Findings look at this many cohorts one by one. */
const MOST_COHORTS = 12;

type Key = "chapter" | "experience" | "cohort";
type Kind = Omit<Segment, "metric">;

function kindOf({ chapter, experience, cohort }: Partial<Kind>): string {
  return JSON.stringify([chapter, experience, cohort]);
}

/** Enough groups prove enough players, so only the other cells need theirs listed. */
async function listFewPlayers(copy: Copy, view: View, by: Key[], cells: Cell[]): Promise<void> {
  const sparse = cells.filter((cell) => cell.groups.filter(({ pairs }) => pairs > 0).length < MIN_PLAYERS);
  if (sparse.length === 0) return;
  const metrics = [...new Set(sparse.map(({ metric }) => metric))];
  const kinds = tableOf(
    sparse.map(({ chapter, experience, cohort }) => ({ chapter, experience, cohort })),
    { chapter: "tinyint", experience: "varchar", cohort: "varchar" },
  );
  const keys = list(by.map(name));
  const players = answerOf(copy, {
    view,
    tests: [{ keys: by, sql: sql`(${keys}) in (select ${keys} from ${kinds})` }],
    by: [...by, "player"],
    aggregates: momentsOf(metrics, ["pairs"]),
  });
  const few = metrics.map((metric) =>
    sql.raw(`min(player, ${MIN_PLAYERS}) filter (${metric}_pairs > 0) as ${metric}`),
  );
  const found = await copy.rows<Kind & Record<Metric, number[] | null>>(
    sql`select ${keys}, ${list(few)} from ${players} group by all`,
  );
  const byKind = new Map(found.map((row) => [kindOf(row), row]));
  for (const cell of sparse) cell.players = byKind.get(kindOf(cell))?.[cell.metric] ?? [];
}

async function readCells(copy: Copy, view: View, by: Key[], metrics: readonly Metric[]): Promise<Cell[]> {
  const rows = await ask(copy, { view, by: [...by, "group"], aggregates: momentsOf(metrics) });
  const readers = metrics.map((metric) => ({ metric, read: momentsReader(metric) }));
  const cells = groups(rows, kindOf)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .flatMap(([kind, found]) => {
      const [chapter, experience, cohort] = JSON.parse(kind);
      return readers.map(({ metric, read }): Cell => {
        const byGroup = Array.from({ length: PLAYER_GROUPS }, noMoments);
        for (const row of found) byGroup[row.group] = read(row);
        return { metric, chapter, experience, cohort, groups: byGroup, players: [] };
      });
    })
    .filter((cell) => cell.groups.some(({ pairs }) => pairs > 0));
  await listFewPlayers(copy, view, by, cells);
  return cells;
}

/** The cohorts with the most messages in a view, if there are too many to tell all apart. */
export async function largestCohorts(copy: Copy, view: View): Promise<string[] | undefined> {
  if (copy.cohorts.length <= MOST_COHORTS) return undefined;
  const sizes = await ask(copy, { view, by: ["cohort"], aggregates: ["messages"] });
  if (sizes.length <= MOST_COHORTS) return undefined;
  sizes.sort((a, b) => b.messages - a.messages || (a.cohort < b.cohort ? -1 : 1));
  return sizes.slice(0, MOST_COHORTS).map(({ cohort }) => cohort);
}

type Options = { metrics?: readonly Metric[]; cohorts?: string[] };

/** With `cohorts`, all others are taken as one. */
export async function readCube(
  copy: Copy,
  view: View,
  { metrics = METRICS, cohorts }: Options,
): Promise<Cube> {
  const read = (negated: boolean, values: string[]): Promise<Cell[]> =>
    readCells(
      copy,
      values.length === 0 ? view : narrowed(view, { dimension: "cohort", values, negated }),
      negated ? ["chapter", "experience"] : ["chapter", "experience", "cohort"],
      metrics,
    );
  if (!cohorts) return read(false, []);
  const parts = await Promise.all([cohorts.length > 0 ? read(false, cohorts) : [], read(true, cohorts)]);
  return parts.flat();
}
