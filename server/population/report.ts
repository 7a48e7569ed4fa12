import { activePlayers } from "@/db/population/present";
import { moodByPattern, readCensus, talliesByChapter, tensestPlayers } from "@/db/population/tallies";
import { choice, parseFilters, type RawFilters } from "@/lib/filters";
import { ACTIVE_WINDOWS, DEFAULT_WINDOW } from "@/lib/population/active";
import { populationAnswer } from "@/lib/population/answer";
import { figuresOf } from "@/lib/population/figures";
import { outlineOf, type PopulationFilters, type PopulationReport } from "@/lib/population/report";
import { isInSnapshots } from "@/lib/population/snapshot";
import { addTallies } from "@/lib/population/tally";
import type { Context } from "@/server/context";
import { cachedReport, type Sources } from "@/server/copy/cache";
import { populationTrend } from "@/server/population/trend";
import { scopeOf } from "@/server/summaries/scope";

const TENSEST_SHOWN = 7;

export const POPULATION_FIELDS = {
  active: choice(ACTIVE_WINDOWS).optional(),
  shares: choice(["players", "belief"]).optional(),
};

export function parsePopulationFilters(query: RawFilters): PopulationFilters {
  return parseFilters(query, POPULATION_FIELDS);
}

async function build(sources: Sources, filters: PopulationFilters): Promise<PopulationReport> {
  const { context, copy } = sources;
  const { scope, present, previous } = scopeOf(sources, filters);
  const players = await activePlayers(copy, context.now(), filters.active ?? filters.range, present.view);
  const [chapters, byPattern, tensest, { states, archived, cohorts }, trend, previousTrend] =
    await Promise.all([
      talliesByChapter(copy, players),
      moodByPattern(copy, players),
      tensestPlayers(copy, players, TENSEST_SHOWN),
      readCensus(copy),
      populationTrend(context, present),
      previous ? populationTrend(context, previous) : null,
    ]);

  const figures = figuresOf(addTallies(chapters));
  const { window, start, end } = players;
  const active = { window, start: new Date(start).toISOString(), end: new Date(end).toISOString() };
  const live = window === DEFAULT_WINDOW ? { takenAt: active.end, ...outlineOf(figures) } : null;
  return {
    answer: populationAnswer(figures),
    ...figures,
    active,
    states,
    archived,
    cohorts,
    byChapter: chapters.map(({ chapter, tally }) => ({ chapter, ...outlineOf(figuresOf(tally)) })),
    moodByPattern: byPattern,
    tensest,
    trend: trend.map((day) => (day.partial && live ? { ...day, snapshot: live } : day)),
    trendReason: present.view.conditions.every(isInSnapshots)
      ? null
      : "Past days are recorded by chapter and cohort only, so with other filters the charts over time show just today.",
    previousTrend,
    ...scope,
  };
}

export function populationReport(context: Context, filters: PopulationFilters): Promise<PopulationReport> {
  return cachedReport(context, ["population", filters], (sources) => build(sources, filters));
}
