import { choice, parseFilters, type RawFilters } from "@/lib/filters";
import { briefOf } from "@/lib/players/brief";
import { rankedPage } from "@/lib/players/ranked-page";
import { ACTIVE_WINDOWS, DEFAULT_WINDOW } from "@/lib/population/active";
import { addTallies } from "@/lib/population/add-tallies";
import { populationAnswer } from "@/lib/population/answer";
import { moodByPattern } from "@/lib/population/cross-table";
import { figuresOf } from "@/lib/population/figures";
import { keysByCode, keysWhere, keysWithState } from "@/lib/population/player-states";
import { outlineOf, type PopulationFilters, type PopulationReport } from "@/lib/population/report";
import { tallyPlayers } from "@/lib/population/tally";
import { CHAPTER_SLOTS } from "@/lib/summaries/segment";
import { previousPeriod } from "@/lib/time/period";
import type { Context } from "@/server/context";
import { oneCopy } from "@/server/one-copy";
import { activePlayers } from "@/server/population/active-players";
import { populationTrend } from "@/server/population/trend";
import { resolveScope } from "@/server/summaries/scope";

const TENSEST_SHOWN = 7;

export function parsePopulationFilters(query: RawFilters): PopulationFilters {
  return parseFilters(query, {
    active: choice(ACTIVE_WINDOWS).optional(),
    shares: choice(["players", "belief"]).optional(),
  });
}

async function build(context: Context, filters: PopulationFilters): Promise<PopulationReport> {
  const scope = await resolveScope(context, filters);
  const [trend, previousTrend] = await Promise.all([
    populationTrend(context, scope.period, filters),
    filters.compare ? populationTrend(context, previousPeriod(scope.period), filters) : null,
  ]);

  const { states, keys, window, start, end } = await activePlayers(context, filters);
  const { columns } = states;
  const chapters = keysByCode(keys, columns.chapter, CHAPTER_SLOTS).flatMap((members, chapter) =>
    members.length === 0 ? [] : { chapter, tally: tallyPlayers(columns, members) },
  );
  const figures = figuresOf(addTallies(chapters.map(({ tally }) => tally)));
  const tense = keysWhere(keys, (key) => columns.highTension[key]);
  const active = { window, start: new Date(start).toISOString(), end: new Date(end).toISOString() };
  const live = window === DEFAULT_WINDOW ? { takenAt: active.end, ...outlineOf(figures) } : null;

  return {
    answer: populationAnswer(figures),
    ...figures,
    active,
    states: keysWithState(columns).length,
    cohorts: states.cohortNames,
    byChapter: chapters.map(({ chapter, tally }) => ({ chapter, ...outlineOf(figuresOf(tally)) })),
    moodByPattern: moodByPattern(columns, keys),
    tensest: rankedPage(tense, (key) => columns.tension[key] as number, "desc", 0, TENSEST_SHOWN).map((key) =>
      briefOf(states, key),
    ),
    trend: trend.map((day) => (day.partial && live ? { ...day, snapshot: live } : day)),
    previousTrend,
    ...scope,
  };
}

export const populationReport = oneCopy("populationReport", build);
