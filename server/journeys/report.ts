import { rollups, sum } from "d3-array";
import { logStartOf } from "@/db/journeys/paths";
import {
  armGroups,
  dimensionGroups,
  readFlows,
  readReaching,
  readRetention,
  readStays,
} from "@/db/journeys/read-journeys";
import { UserError } from "@/lib/errors";
import { plural } from "@/lib/format";
import { CHAPTERS } from "@/lib/game";
import { journeysAnswer, settleVerdicts } from "@/lib/journeys/answer";
import { flowOf } from "@/lib/journeys/flows";
import {
  FLOWS,
  type JourneyFilters,
  type JourneySplit,
  type JourneysReport,
  MAX_GROUPS,
} from "@/lib/journeys/report";
import { type DaySums, retentionFigures } from "@/lib/journeys/retention";
import { chapterStays, type StaySums } from "@/lib/journeys/stays";
import { admits } from "@/lib/query/conditions";
import { DIMENSIONS } from "@/lib/query/dimensions";
import { during, type View } from "@/lib/query/view";
import { recordOf } from "@/lib/records";
import { attemptsInForce } from "@/lib/rollouts/lifecycle/attempts";
import { logCoverage } from "@/lib/rollouts/measurement/calendar";
import { cohortsOf, type Rollout } from "@/lib/rollouts/rollout";
import { dayOf } from "@/lib/time/period";
import { type Context, clockOf } from "@/server/context";
import { cachedReport, type Sources } from "@/server/copy/cache";
import { readRollouts } from "@/server/rollouts/find";
import { scopeOf } from "@/server/summaries/scope";

function chosenRollout(started: Rollout[], phase: number | undefined): Rollout {
  const rollout = phase === undefined ? started.at(-1) : started.find((each) => each.phase === phase);
  if (rollout) return rollout;
  throw new UserError(
    `${phase === undefined ? "No rollout has" : `Phase ${phase} has not`} started, so there are no arms to split by.`,
  );
}

/** The largest groups first. */
function labelsBySize(stays: StaySums[], days: DaySums[]): string[] {
  const sizes = [
    ...stays.map(({ label, durations }) => ({
      label,
      players: durations.events.length + durations.censored.length,
    })),
    ...days.flatMap(({ label, players, playedBefore }) =>
      label === null || playedBefore ? [] : { label, players },
    ),
  ];
  return rollups(
    sizes,
    (rows) => sum(rows, ({ players }) => players),
    ({ label }) => label,
  )
    .filter(([, players]) => players > 0)
    .sort(([one, a], [other, b]) => b - a || one.localeCompare(other))
    .map(([label]) => label);
}

function caveatsOf(by: JourneySplit | undefined, { conditions }: View, omitted: number): string[] {
  const dimension = by && by !== "arm" ? DIMENSIONS[by] : undefined;
  return [
    omitted > 0 &&
      `Only the ${MAX_GROUPS} largest groups are shown. The players of ${plural(omitted, "other")} count in the totals.`,
    dimension &&
      by !== "joined" &&
      "Players are grouped as they are now, which may be a result of their journey rather than its cause.",
    dimension?.overlaps && "A player can be in several groups.",
    conditions.some((each) => DIMENSIONS[each.dimension].of === "message") &&
      "A filter on messages applies to the message with which a player entered a chapter. Retention and the flows cover the players who sent any such message.",
  ].filter((caveat) => typeof caveat === "string");
}

async function build(sources: Sources, filters: JourneyFilters): Promise<JourneysReport> {
  const { context, copy } = sources;
  const { scope, present } = scopeOf(sources, filters);
  const { by } = filters;
  const view = during(present.view, { ...present.view.span, end: context.now() });
  const [{ attempts }, logStart] = await Promise.all([readRollouts(context), logStartOf(copy)]);
  const started = attemptsInForce(attempts).filter(({ status }) => status !== "draft");
  const rollout = by === "arm" ? chosenRollout(started, filters.phase) : undefined;
  const groups = rollout ? armGroups(rollout) : by && by !== "arm" ? dimensionGroups(by, view) : undefined;
  const [days, all, split, reached, flows] = await Promise.all([
    readRetention(copy, view, logStart, groups),
    readStays(copy, view),
    groups ? readStays(copy, view, groups) : [],
    rollout && groups ? readReaching(copy, view, groups, logStart) : [],
    readFlows(copy, view),
  ]);

  const bySize = labelsBySize([...split, ...reached], days);
  const order = rollout
    ? cohortsOf(rollout)
    : (by && by !== "arm" && DIMENSIONS[by].values) || bySize.toSorted();
  const labels = order.filter((label) => bySize.slice(0, MAX_GROUPS).includes(label));
  const shown = CHAPTERS.filter((chapter) =>
    view.conditions.every((each) => each.dimension !== "chapter" || admits(each, chapter)),
  );
  // Days after the log fell silent would count as days on which nobody came back.
  const loggedUntil = logCoverage(sources.status, clockOf(context)).until;
  const figures = {
    chapters: shown.map((chapter) => chapterStays(chapter, all, split, labels)),
    reaching: rollout
      ? CHAPTERS.slice(1).map((chapter) => chapterStays(chapter, reached, reached, labels))
      : [],
    retention: retentionFigures(days, labels, dayOf(Math.min(view.span.end, loggedUntil), copy.timeZone)),
  };
  settleVerdicts(figures);
  return {
    answer: journeysAnswer(figures, by),
    caveats: caveatsOf(by, view, bySize.length - labels.length),
    phases: started.map(({ phase }) => phase),
    phase: rollout?.phase ?? null,
    ...figures,
    flows: recordOf(FLOWS, (field, index) => flowOf(field, flows[index] ?? [])),
    ...scope,
  };
}

export function journeysReport(context: Context, filters: JourneyFilters): Promise<JourneysReport> {
  return cachedReport(context, ["journeys", filters], (sources) => build(sources, filters));
}
