import { cumsum, sum } from "d3-array";
import { type Calendar, dayAt } from "@/lib/rollouts/calendar";
import { isLogged } from "@/lib/rollouts/outcomes";
import type { ArmFigures } from "@/lib/rollouts/results";
import { retentionCurve } from "@/lib/rollouts/retention-curve";
import type { Rollout } from "@/lib/rollouts/rollout";
import type { Sample } from "@/lib/rollouts/sample";
import { sharesInForce } from "@/lib/rollouts/splits";

/** Where this many active players are expected, chance brings none about once in three million times. */
const SURELY_ACTIVE = 15;

function expectedPlayers({ byArm, start }: Sample, rollout: Rollout): number[] {
  const sharesAt = sharesInForce(rollout);
  const expected = byArm.map(() => 0);
  for (const players of byArm) {
    for (let index = 0; index < players.length; index++) {
      const player = players[index]!;
      const shares = sharesAt(start[player]!);
      for (let arm = 0; arm < shares.length; arm++) expected[arm]! += shares[arm]!;
    }
  }
  return expected;
}

/** By the end of each day, how many had joined the arm, and how many of those had not left it. */
function headcounts(
  sample: Sample,
  players: Int32Array,
  calendar: Calendar,
): { joined: number[]; present: number[] } {
  const [joins, leaves] = [new Uint32Array(calendar.days.length), new Uint32Array(calendar.days.length)];
  for (let index = 0; index < players.length; index++) {
    const player = players[index]!;
    joins[sample.day[player]!]!++;
    if (sample.end[player]! < calendar.until) leaves[dayAt(calendar, sample.end[player]!)]!++;
  }
  const [joined, left] = [[...cumsum(joins)], cumsum(leaves)];
  return { joined, present: joined.map((count, day) => count - left[day]!) };
}

function countSilentDays(sample: Sample, present: number[][], arm: number): number {
  const others = present.map((_, other) => other).filter((other) => other !== arm);
  const expected = present[arm]!.map((players, day) => {
    const active = sum(others, (other) => sample.activeByDay[other]![day]!);
    return (players * active) / sum(others, (other) => present[other]![day]!) || 0;
  });
  if (!isLogged(sample, arm) && sum(expected) >= SURELY_ACTIVE)
    return expected.filter((players) => players > 0).length;
  return expected.filter((players, day) => players >= SURELY_ACTIVE && sample.activeByDay[arm]![day] === 0)
    .length;
}

/** The figures by day begin at the calendar's `firstDay`. */
export function armFigures(
  sample: Sample,
  calendar: Calendar,
  rollout: Rollout,
  firstDay: number,
): ArmFigures[] {
  const expected = expectedPlayers(sample, rollout);
  const counts = sample.byArm.map((players) => headcounts(sample, players, calendar));
  const present = counts.map((count) => count.present);
  return sample.byArm.map((players, arm) => {
    const totals = { activePlayers: 0, messages: 0, sessions: 0, playerDays: 0 };
    for (let index = 0; index < players.length; index++) {
      const player = players[index]!;
      totals.activePlayers += Math.sign(sample.messages[player]!);
      totals.messages += sample.messages[player]!;
      totals.sessions += sample.sessions[player]!;
      totals.playerDays += sample.playerDays[player]!;
    }
    return {
      cohort: sample.cohorts[arm]!,
      players: players.length,
      expected: expected[arm]!,
      ...totals,
      silentDays: countSilentDays(sample, present, arm),
      enrolled: counts[arm]!.joined.slice(firstDay),
      active: [...sample.activeByDay[arm]!.subarray(firstDay)],
      retention: retentionCurve(sample, arm),
    };
  });
}
