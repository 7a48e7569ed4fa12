import { sum } from "d3-array";
import { CHAPTERS, UNKNOWN_CHAPTER } from "@/lib/game";
import type { Limits } from "@/lib/gates/limits";
import type { StateColumns } from "@/lib/population/columns";
import { keysByCode, keysWhere } from "@/lib/population/player-states";
import { armFigures } from "@/lib/rollouts/arm-figures";
import { armScoring } from "@/lib/rollouts/arm-scoring";
import { armStates, skipSpread } from "@/lib/rollouts/arm-states";
import { type Calendar, calendarFor, dayAt, type LogStatus } from "@/lib/rollouts/calendar";
import type { History } from "@/lib/rollouts/history";
import { findMembers, firstAssignments, firstStartOf } from "@/lib/rollouts/members";
import { againstControl, compareOutcomes } from "@/lib/rollouts/outcomes";
import type { Measurements, Window } from "@/lib/rollouts/results";
import { type Rollout, treatmentsOf } from "@/lib/rollouts/rollout";
import { drawSample, type Sample } from "@/lib/rollouts/sample";
import { allocationsOf } from "@/lib/rollouts/splits";
import { type Sequence, sequenceFor } from "@/lib/stats/confidence-sequence";
import { testSampleRatio } from "@/lib/stats/sample-ratio";
import type { Steps } from "@/lib/steps";
import { CHAPTER_SLOTS } from "@/lib/summaries/segment";
import type { Slice } from "@/lib/summaries/slice";
import { type Clock, resolvePeriod } from "@/lib/time/period";
import { DAY_MS } from "@/lib/time/units";

export const MEASURED_PARTS = ["activity", "moments", "players", "latency"] as const;

type Evidence = {
  history: History;
  slices: readonly Slice<(typeof MEASURED_PARTS)[number]>[];
  states: StateColumns;
  status: LogStatus;
  clock: Clock;
};

function byChapter(sample: Sample, sequence: Sequence): Measurements["chapters"] {
  const arms = sample.byArm.map((players) => keysByCode(players, sample.chapter, CHAPTER_SLOTS));
  return [...CHAPTERS, UNKNOWN_CHAPTER].flatMap((chapter) => {
    const byArm = arms.map((chapters) => chapters[chapter]!);
    const players = sum(byArm, (inArm) => inArm.length);
    return players === 0 ? [] : [{ chapter, players, outcomes: compareOutcomes(sample, byArm, sequence) }];
  });
}

function survey(
  { byArm, start, end, earlierRate }: Sample,
  calendar: Calendar,
  stayedUntil: number,
): Pick<Measurements, "movedOn" | "enrolledBeforeLog" | "withHistory"> {
  const found = { movedOn: 0, enrolledBeforeLog: 0, withHistory: 0 };
  for (const players of byArm) {
    for (let index = 0; index < players.length; index++) {
      const player = players[index]!;
      if (end[player]! < stayedUntil) found.movedOn++;
      if (start[player]! < calendar.from) found.enrolledBeforeLog++;
      if (!Number.isNaN(earlierRate[player])) found.withHistory++;
    }
  }
  return found;
}

function windowOf({ activeByDay }: Sample, calendar: Calendar, firstStart: number): Window {
  const { days, until, endsAtNewestData } = calendar;
  const label = (at: number): string => days[Math.min(dayAt(calendar, at), days.length - 1)]!.bucket;
  const start = Math.min(Math.max(firstStart, calendar.from), days.at(-1)!.end - 1);
  const end = Math.max(until, start + 1);
  const logged = days.filter(
    (day, index) => day.end <= until && activeByDay.some((active) => active[index]! > 0),
  );
  return { start, end, from: label(start), to: label(end - 1), loggedDays: logged.length, endsAtNewestData };
}

export function* measureRollout(rollout: Rollout, evidence: Evidence, limits: Limits): Steps<Measurements> {
  const { history, slices, states, status, clock } = evidence;
  const members = findMembers(history, rollout);
  const firstStart = firstStartOf(members);
  const calendar = calendarFor(firstStart, rollout.endedAt, status, clock);
  const sample = yield* drawSample(slices, members, calendar, rollout);
  yield;
  const sequence = sequenceFor(limits.plannedSample, treatmentsOf(rollout).length);
  const stayedUntil = rollout.endedAt ?? Number.POSITIVE_INFINITY;
  const firstDay = dayAt(calendar, firstStart);
  const arms = armFigures(sample, calendar, rollout, firstDay);
  yield;

  // The state of a player who moved on over a day ago tells of the later phase.
  const withState = sample.byArm.map((players) =>
    keysWhere(
      players,
      (key) => key < sample.keySlots && states.present[key] && sample.end[key]! > calendar.until - DAY_MS,
    ),
  );
  const spreads = withState.map((keys) => skipSpread(states, keys));
  const window = arms.some(({ players }) => players > 0) ? windowOf(sample, calendar, firstStart) : null;
  const inArms = withState.map((keys, arm) =>
    armStates(sample.cohorts[arm]!, states, keys, sample.messages, sequence),
  );
  yield;
  const scoring = window
    ? armScoring(slices, sample.cohorts, resolvePeriod({ from: window.from, to: window.to }, clock))
    : [];
  yield;
  return {
    window,
    sequence,
    days: calendar.days.slice(firstDay),
    arms,
    states: inArms,
    scoring,
    srm: testSampleRatio(
      sample.cohorts,
      allocationsOf(rollout, firstAssignments(history, rollout)),
      limits.sampleRatioP,
    ),
    leftOut: sample.leftOut,
    ...survey(sample, calendar, stayedUntil),
    comparisons: {
      ...compareOutcomes(sample, sample.byArm, sequence),
      skip_spread: againstControl(sample.cohorts, spreads, sequence),
    },
    chapters: byChapter(sample, sequence),
  };
}
