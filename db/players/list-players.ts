import { type SQL, sql } from "drizzle-orm";
import { playerTotals, thresholdSets } from "@/db/agreement/players";
import { answerOf, conditionSql, isKept, type Test } from "@/db/copy/ask";
import type { Copy } from "@/db/copy/copy";
import { allOf, name, stampOf } from "@/db/copy/sql";
import { isCounted } from "@/db/explore/player-sums";
import { isRecorded, journeyTests, wasActiveAt } from "@/db/journeys/list-tests";
import { logStartOf } from "@/db/journeys/paths";
import { BRIEF, isOneOf } from "@/db/players/brief";
import { idContains } from "@/db/players/search";
import { isInside } from "@/db/population/coverage";
import { activePlayers, isActiveSince, isPresentlyIn } from "@/db/population/present";
import { binOf } from "@/db/population/tallies";
import { chaptersIn } from "@/lib/agreement/thresholds";
import { UNKNOWN_CHAPTER } from "@/lib/game";
import type { ListedPlayer } from "@/lib/players/list";
import { dependsOnRange, type PlayerSelection, type Sort, type STATE_KINDS } from "@/lib/players/selection";
import { splitAtPresent } from "@/lib/population/active";
import { conditionsOf } from "@/lib/query/conditions";
import { DIMENSIONS } from "@/lib/query/dimensions";
import { ALL_TIME, during, EVERY_ROW, type View } from "@/lib/query/view";

/** `since` holds where the windows of `active` and of `inside` begin, and the log, for a selection that needs them. */
export type Listing = {
  selection: PlayerSelection;
  view: View;
  since: { active?: number; inside?: number; log: number };
};

export async function listingOf(
  copy: Copy,
  selection: PlayerSelection,
  view: View,
  now: number,
): Promise<Listing> {
  const since = {
    active: selection.active && (await activePlayers(copy, now, selection.active)).start,
    inside: selection.inside && (await activePlayers(copy, now)).start,
    log: selection.returned === undefined ? 0 : await logStartOf(copy),
  };
  const conditions = view.conditions.filter((each) => selection.activeAt === undefined || !isRecorded(each));
  return { selection, view: { ...view, conditions }, since };
}

const STATE_TESTS: Record<(typeof STATE_KINDS)[number], SQL> = {
  present: sql`hasState`,
  missing: sql`not hasState`,
  damaged: sql`damaged`,
  newer: sql`newerSchema`,
  archived: sql`archived`,
  "no-chapter": sql`chapter = ${UNKNOWN_CHAPTER}`,
};

/** The messages that count towards a player's figures. */
export function countedView({ selection, view }: Listing): View {
  return selection.at === "present" ? splitAtPresent(view).ofMessages : view;
}

function withTotals(copy: Copy, listing: Listing, tests?: Test[]): SQL {
  const totals = playerTotals(copy, countedView(listing), listing.selection.metric ?? "composite", tests);
  return sql`players left join ${totals} using (player)`;
}

function testsOf(copy: Copy, { selection, view, since }: Listing): SQL {
  const { at, q, threshold, minPairs, minMae, phase, tier, state, minBytes, measure, bin, inside, metric } =
    selection;
  const ofPlayers = view.conditions.filter(({ dimension }) => DIMENSIONS[dimension].of === "player");
  const tests = [
    isKept(view),
    ...isCounted(copy, view, selection),
    ...journeyTests(copy, selection, view, since.log),
    selection.activeAt !== undefined &&
      wasActiveAt(copy, selection.activeAt, conditionsOf(selection).filter(isRecorded)),
    at === "present" ? isPresentlyIn(copy, view) : allOf(ofPlayers.map(conditionSql)),
    at !== "present" && ofPlayers.length < view.conditions.length && sql`messages > 0`,
    q && idContains(q),
    threshold && sql`${thresholdSets(view)[threshold]} > 0`,
    minPairs && sql`pairs >= ${minPairs}`,
    minMae !== undefined && sql`mae >= ${minMae}`,
    since.active !== undefined && isActiveSince(since.active),
    since.inside !== undefined && isActiveSince(since.inside),
    inside && metric && metric !== "composite" && isInside(metric, inside / 100),
    phase !== undefined && sql`phase = ${phase}`,
    tier && sql`${name(`tier_${tier}`)} > 0`,
    state && STATE_TESTS[state],
    minBytes !== undefined && sql`bytes >= ${minBytes}`,
    measure && sql`${binOf(measure)} ${bin === undefined ? sql`is not null` : sql`= ${bin}`}`,
  ];
  return allOf(tests.filter((test) => typeof test === "object"));
}

/** What follows `from` to list the rows of `players` that a listing holds. */
export function playersListed(copy: Copy, listing: Listing): SQL {
  const rows = dependsOnRange(listing.selection) ? withTotals(copy, listing) : sql`players`;
  return sql`${rows} where ${testsOf(copy, listing)}`;
}

const SORTED_BY_TOTALS: Sort[] = ["messages", "pairs", "mae", "threshold"];

/** NULL where the column shows nothing. */
function sortValue(sort: Sort, view: View): SQL {
  const { premature, missed } = thresholdSets(view);
  const values: Partial<Record<Sort, SQL>> = {
    id: sql`userId`,
    chapter: sql`nullif(chapter, ${UNKNOWN_CHAPTER})`,
    mood: sql`nullif(mood, 'missing')`,
    pattern: sql`nullif(pattern, 'missing')`,
    negative: sql`negativeShare`,
    messages: sql`coalesce(messages, 0)`,
    pairs: sql`coalesce(pairs, 0)`,
    // A premature threshold outranks a missed one, and a later chapter an earlier one.
    threshold: sql`${premature} << 8 | ${missed}`,
    last: sql`lastStamp`,
  };
  return values[sort] ?? name(sort);
}

export type Ordering = { sort: Sort; direction: "asc" | "desc"; count: number; asOf?: number };

/** `keys` are the first players in order. `playerChapters` counts the chapters that a `threshold` asks for. */
export type Order = { total: number; playerChapters: number; keys: number[] };

/** With `asOf`, messages from that time on play no part. */
export async function orderPlayers(
  copy: Copy,
  given: Listing,
  { sort, direction, count, asOf }: Ordering,
): Promise<Order> {
  const before = { start: ALL_TIME.start, end: asOf ?? ALL_TIME.end };
  const listing = { ...given, view: during(given.view, before) };
  const { selection, view } = listing;
  const needsTotals = dependsOnRange(selection) || SORTED_BY_TOTALS.includes(sort);
  const rows = needsTotals ? withTotals(copy, listing) : sql`players`;
  const lastBefore = answerOf(copy, {
    view: during(EVERY_ROW, before),
    tests: [
      {
        keys: ["player"],
        sql: sql`player in (select player from players where lastStamp >= ${stampOf(before.end)})`,
      },
    ],
    by: ["player"],
    aggregates: ["lastStamp"],
  });
  const [joined, value] =
    sort === "last" && asOf !== undefined
      ? [
          sql`left join (select player, lastStamp as earlier from ${lastBefore}) using (player)`,
          sql`if(lastStamp < ${stampOf(asOf)}, lastStamp, earlier)`,
        ]
      : [sql``, sortValue(sort, view)];
  const order = sql`order by value ${sql.raw(direction)} nulls last, userId`;
  const [found] = await copy.rows<Omit<Order, "keys"> & { keys: string | null }>(sql`
    with chosen as materialized (
      select player, userId, ${value} as value,
             ${selection.threshold ? sql`bit_count(${thresholdSets(view)[selection.threshold]})` : sql`0`} as chapters
      from ${rows} ${joined} where ${testsOf(copy, listing)})
    select count(*) as total, coalesce(sum(chapters), 0) as playerChapters,
           (select to_json(list(player ${order})) from (from chosen ${order} limit ${count})) as keys
    from chosen`);
  return { total: 0, playerChapters: 0, ...found, keys: JSON.parse(found?.keys ?? "null") ?? [] };
}

/** In the order of `keys`. Anyone who has gone since is left out. */
export async function listedPlayers(copy: Copy, listing: Listing, keys: number[]): Promise<ListedPlayer[]> {
  const { premature, missed } = thresholdSets(listing.view);
  type Row = Omit<ListedPlayer, "premature" | "missed" | "lastMessageAt"> &
    Record<"player" | "premature" | "missed", number> & { lastAt: number | null };
  const found = await copy.rows<Row>(sql`
    select player, ${BRIEF}, coalesce(messages, 0) as messages, coalesce(pairs, 0) as pairs, mae,
           ${premature} as premature, ${missed} as missed, floor(lastStamp / 1000) as lastAt
    from ${withTotals(copy, listing, [isOneOf(keys)])} where ${isOneOf(keys).sql}`);
  const byKey = new Map(found.map(({ player, ...row }) => [player, row]));
  return keys.flatMap((key) => {
    const { lastAt, ...row } = byKey.get(key) ?? {};
    if (!("id" in row)) return [];
    const lastMessageAt = typeof lastAt === "number" ? new Date(lastAt).toISOString() : null;
    return { ...row, premature: chaptersIn(row.premature), missed: chaptersIn(row.missed), lastMessageAt };
  });
}
