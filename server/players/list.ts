import { LRUCache } from "lru-cache";
import { readListSums } from "@/db/players/list-figures";
import { listedPlayers, listingOf, type Order, orderPlayers } from "@/db/players/list-players";
import { searchPlayers } from "@/db/players/search";
import { readCensus } from "@/db/population/tallies";
import type { RawFilters } from "@/lib/filters";
import { withPrevious } from "@/lib/phrases";
import { isFiltered, listAnswer } from "@/lib/players/conditions";
import { PLAYERS_A_PAGE, type PlayerSearch, type PlayersReport } from "@/lib/players/list";
import { listFiguresOf } from "@/lib/players/list-figures";
import { dependsOnRange, type PlayerSelection, parseSelection } from "@/lib/players/selection";
import { MINUTE_MS } from "@/lib/time/units";
import { type Context, shared } from "@/server/context";
import { cachedReport, type Sources } from "@/server/copy/cache";
import { currentCopy } from "@/server/copy/current";
import { scopeOf } from "@/server/summaries/scope";

/** Later pages keep the order that the first one had, or players would move between pages as the game writes. */
const KEPT_ORDERS = { maxSize: 2_000_000, ttl: 60 * MINUTE_MS };
const ORDERED_AT_ONCE = 2_500;

function keptOrders(context: Context): LRUCache<string, Order> {
  const sizeCalculation = ({ keys }: Order): number => keys.length + 100;
  return shared(context, "player orders", () => new LRUCache({ ...KEPT_ORDERS, sizeCalculation }));
}

async function build(sources: Sources, filters: PlayerSelection, pageSize: number): Promise<PlayersReport> {
  const { context, copy, status } = sources;
  const { page = 1, asOf: given, ...selection } = filters;
  const { metric = "composite", sort = "last", direction = "desc", threshold } = selection;
  const { scope, present, previous } = scopeOf(sources, filters);
  const listing = await listingOf(copy, selection, present.view, context.now());

  const asOf = given ?? (status.newestAt === null ? 0 : Date.parse(status.newestAt) + 1);
  const [orders, key, needed] = [keptOrders(context), JSON.stringify([selection, asOf]), page * pageSize];
  let order = given === undefined ? undefined : orders.get(key);
  if (!order || order.keys.length < Math.min(needed, order.total)) {
    const count = Math.min(Math.max(2 * needed, ORDERED_AT_ONCE), 2 ** 31);
    order = await orderPlayers(copy, listing, { sort, direction, count, asOf: given });
    orders.set(key, order);
  }
  const { total, keys } = order;
  const [players, earlier, cohorts, figures] = await Promise.all([
    listedPlayers(copy, listing, keys.slice(needed - pageSize, needed)),
    previous && dependsOnRange(selection)
      ? orderPlayers(
          copy,
          { ...listing, view: { ...listing.view, span: previous.view.span } },
          { sort: "id", direction, count: 0 },
        )
      : undefined,
    selection.at === "present" ? readCensus(copy).then((census) => census.cohorts) : status.cohorts,
    total > 0 && isFiltered(selection) ? readListSums(copy, listing).then(listFiguresOf) : null,
  ]);
  const playerChapters = threshold ? order.playerChapters : null;
  return {
    answer: withPrevious(listAnswer(selection, total, playerChapters), earlier?.total),
    previous: previous && earlier ? { period: previous.period, total: earlier.total } : null,
    total,
    playerChapters,
    players,
    figures,
    metric,
    sort,
    direction,
    page,
    asOf,
    cohorts,
    ...scope,
  };
}

export async function playersReport(
  context: Context,
  query: RawFilters,
  pageSize = PLAYERS_A_PAGE,
): Promise<PlayersReport> {
  const filters = parseSelection(query);
  return cachedReport(context, ["players", filters, pageSize], (sources) =>
    build(sources, filters, pageSize),
  );
}

export async function findPlayers(context: Context, text: unknown): Promise<PlayerSearch> {
  const { q = "" } = parseSelection({ q: text });
  return searchPlayers(await currentCopy(context), q);
}
