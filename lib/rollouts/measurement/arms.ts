import { cumsum, sum } from "d3-array";
import { estimateFigure, sampleOf } from "@/lib/agreement/estimate-figure";
import { NO_LATENCIES } from "@/lib/latency/report";
import { addRecords, recordOf } from "@/lib/records";
import { type Calendar, RETENTION_DAYS } from "@/lib/rollouts/measurement/calendar";
import { periodsOf } from "@/lib/rollouts/measurement/splits";
import type { RolloutSums, ScoringSums, StateSums, Total } from "@/lib/rollouts/measurement/sums";
import type { ArmFigures, ArmScoring, ArmStates } from "@/lib/rollouts/results";
import { cohortsOf, type Rollout } from "@/lib/rollouts/rollout";
import { MOOD_GROUPS, PATTERN_GROUPS } from "@/lib/state/vocabulary";
import { type Sequence, sequentialInterval } from "@/lib/stats/confidence-sequence";
import { type Estimate, noEstimate } from "@/lib/stats/estimate";
import { measureRatio, NO_RATIO_SUMS } from "@/lib/stats/ratio";

/** Where this many active players are expected, chance brings none about once in three million times. */
const SURELY_ACTIVE = 15;

export function inArm<Row extends { arm: number }>(rows: Row[], arm: number): Row[] {
  return rows.filter((row) => row.arm === arm);
}

/** For each of the calendar's days: how many had joined by its end, how many of those had not left, and how many played. */
type Headcounts = Record<"joined" | "present" | "active", number[]>;

function headcounts({ intakes, turnout }: RolloutSums, { days }: Calendar, arm: number): Headcounts {
  function byDay<Row extends { arm: number; players: number }>(
    rows: Row[],
    dayOf: (row: Row) => number | null,
  ): number[] {
    const counts = days.map(() => 0);
    for (const row of inArm(rows, arm)) {
      const day = dayOf(row);
      if (day !== null && day < counts.length) counts[day]! += row.players;
    }
    return counts;
  }
  const joined = [...cumsum(byDay(intakes, ({ day }) => day))];
  const left = cumsum(byDay(intakes, ({ leftOn }) => leftOn));
  return {
    joined,
    present: joined.map((count, day) => count - left[day]!),
    active: byDay(turnout, ({ day }) => day),
  };
}

function countSilentDays(arms: Headcounts[], own: Headcounts): number {
  const others = arms.filter((other) => other !== own);
  const expected = own.present.map(
    (players, day) =>
      (players * sum(others, ({ active }) => active[day])) / sum(others, ({ present }) => present[day]) || 0,
  );
  if (sum(own.active) === 0 && sum(expected) >= SURELY_ACTIVE)
    return expected.filter((players) => players > 0).length;
  return expected.filter((players, day) => players >= SURELY_ACTIVE && own.active[day] === 0).length;
}

function retentionCurve({ intakes, turnout, totals }: RolloutSums, arm: number): ArmFigures["retention"] {
  const [joined, played, hasLog] = [
    inArm(intakes, arm),
    inArm(turnout, arm),
    inArm(totals, arm)[0]?.totals.messages,
  ];
  return Array.from({ length: RETENTION_DAYS }, (_, index) => {
    const day = index + 1;
    const counted = joined.filter(
      ({ firstWholeDay, lastWholeDay }) => day >= firstWholeDay && day <= lastWholeDay,
    );
    const returned = sum(played, ({ daysIn, weight }) => (daysIn === day ? weight : 0));
    const players = sum(counted, (intake) => intake.players);
    return {
      day,
      players,
      share: players > 0 && hasLog ? returned / sum(counted, ({ weight }) => weight) : null,
    };
  });
}

/** The figures by day begin at the calendar's `firstDay`. */
export function armFigures(
  sums: RolloutSums,
  calendar: Calendar,
  rollout: Rollout,
  firstDay: number,
): ArmFigures[] {
  const [cohorts, periods] = [cohortsOf(rollout), periodsOf(rollout)];
  const counts = cohorts.map((_, arm) => headcounts(sums, calendar, arm));
  return cohorts.map((cohort, arm) => {
    const total = (name: Total): number => sum(inArm(sums.totals, arm), ({ totals }) => totals[name]);
    return {
      cohort,
      players: total("players"),
      expected: sum(sums.intakes, ({ players, period }) => players * periods[period]!.shares[arm]!),
      ...recordOf(["activePlayers", "messages", "sessions", "playerDays"] as const, total),
      silentDays: countSilentDays(counts, counts[arm]!),
      enrolled: counts[arm]!.joined.slice(firstDay),
      active: counts[arm]!.active.slice(firstDay),
      retention: retentionCurve(sums, arm),
    };
  });
}

function crisisShare(states: StateSums[], sequence: Sequence): Estimate {
  const share = measureRatio(
    addRecords(
      NO_RATIO_SUMS,
      states.map(({ crises }) => crises),
    ),
  );
  if (share.status === "absent") return noEstimate(share.reason);
  if (share.status === "imprecise") return { value: share.value, interval: null, reason: share.reason };
  if (share.variance === 0) return { value: share.value, interval: null, reason: "no variance" };
  const [low, high] = sequentialInterval(share.value, share.variance, share.players, sequence);
  return { value: share.value, interval: [Math.max(0, low), Math.min(1, high)] };
}

export function armStates(cohort: string, states: StateSums[], sequence: Sequence): ArmStates {
  const count = (holds: (cell: StateSums) => boolean): number =>
    sum(states.filter(holds), ({ players }) => players);
  return {
    cohort,
    moods: recordOf(MOOD_GROUPS, (group) => count(({ mood }) => mood === group)),
    engagement: recordOf(PATTERN_GROUPS, (group) => count(({ pattern }) => pattern === group)),
    crisisShare: crisisShare(states, sequence),
  };
}

export function armScoring({ scores, latencies }: ScoringSums, cohort: string, arm: number): ArmScoring {
  const groups = inArm(scores, arm);
  const sample = sampleOf(
    groups.map(({ moments }) => moments),
    () => sum(groups, ({ players }) => players),
  );
  const { p50, p99 } = latencies.find(({ key }) => key === arm) ?? NO_LATENCIES;
  return { cohort, mae: estimateFigure(sample, "mae"), bias: estimateFigure(sample, "bias"), p50, p99 };
}
