import type { RawFilters } from "@/lib/filters";
import { withPrevious } from "@/lib/phrases";
import { listAnswer } from "@/lib/players/conditions";
import { flaggedChapters, listedPlayer, PLAYERS_A_PAGE, type PlayersReport } from "@/lib/players/list";
import { rankedPage } from "@/lib/players/ranked-page";
import { dependsOnRange, messageFilter, type PlayerFacts, selectPlayers } from "@/lib/players/select-players";
import { type PlayerSelection, parseSelection } from "@/lib/players/selection";
import { sortValue } from "@/lib/players/sort-value";
import type { ActiveWindow } from "@/lib/population/active";
import { maskOf } from "@/lib/population/player-states";
import { playerTotals, thresholdFlags } from "@/lib/summaries/player-totals";
import { playerSheets } from "@/lib/summaries/sheets";
import { previousPeriod, type Span } from "@/lib/time/period";
import { readPlacings } from "@/server/agreement/coverage";
import type { Context } from "@/server/context";
import { oneCopy } from "@/server/one-copy";
import { readLastMessages } from "@/server/players/last-messages";
import { activePlayers } from "@/server/population/active-players";
import { readStates } from "@/server/population/read-states";
import { readMerged } from "@/server/summaries/merged-slices";
import { resolveScope } from "@/server/summaries/scope";

async function activeMask(context: Context, active: ActiveWindow): Promise<Uint8Array> {
  const { states, keys } = await activePlayers(context, { active });
  return maskOf(keys, states.standing.length);
}

async function readFacts(context: Context, period: Span, selection: PlayerSelection): Promise<PlayerFacts> {
  const { metric = "composite" } = selection;
  const [inRange, lastMessageAt, active, placed, states] = await Promise.all([
    readMerged(context, period, playerSheets(metric)),
    readLastMessages(context),
    selection.active ? activeMask(context, selection.active) : null,
    selection.inside ? readPlacings(context) : null,
    readStates(context),
  ]);
  const filter = messageFilter(selection);
  return {
    states,
    active,
    totals: playerTotals(inRange, filter, metric),
    thresholds: thresholdFlags(inRange, filter),
    lastMessageAt,
    placings: placed?.placings ?? null,
  };
}

async function build(context: Context, query: RawFilters, pageSize = PLAYERS_A_PAGE): Promise<PlayersReport> {
  const filters = parseSelection(query);
  const { metric = "composite", sort = "last", direction = "desc", page = 1, threshold } = filters;
  const { period, status } = await resolveScope(context, filters);
  const facts = await readFacts(context, period, filters);

  const keys = selectPlayers(facts, filters);
  const playerChapters = threshold
    ? keys.reduce((sum, key) => sum + flaggedChapters(facts.thresholds[threshold][key]).length, 0)
    : null;
  const shown = rankedPage(keys, sortValue(facts, sort), direction, (page - 1) * pageSize, pageSize);
  const earlier = filters.compare && dependsOnRange(filters) && previousPeriod(period);
  const previous = earlier
    ? { period: earlier, total: selectPlayers(await readFacts(context, earlier, filters), filters).length }
    : null;
  return {
    answer: withPrevious(listAnswer(filters, keys.length, playerChapters), previous?.total),
    previous,
    total: keys.length,
    playerChapters,
    players: shown.map((key) => listedPlayer(facts, key)),
    metric,
    sort,
    direction,
    page,
    cohorts: filters.at === "present" ? facts.states.cohortNames : status.cohorts,
    filters,
    period,
    status,
  };
}

export const playersReport = oneCopy("playersReport", build);
