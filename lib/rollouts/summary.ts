import { max, sum } from "d3-array";
import { formatAs, formatInterval } from "@/lib/format";
import type { Advice, RolloutResults } from "@/lib/rollouts/results";
import type { RolloutStatus } from "@/lib/rollouts/rollout";
import { describeReach } from "@/lib/rollouts/wording/lifecycle";
import { outcomeRows } from "@/lib/rollouts/wording/outcomes";
import type { Verdict } from "@/lib/verdict";

/** A rollout's results as they are worded, for the status and for signed records. */
export type RolloutSummary = {
  phase: number;
  attempt: number;
  status: RolloutStatus;
  reach: string;
  players: number;
  advice: Advice;
  /** Until the slowest undecided outcome is settled at the present pace. Null if one of them has no forecast. */
  daysNeeded: number | null;
  /** Each is a treatment's difference from control. One without a limit has no verdict. */
  outcomes: { label: string; change: string; interval: string; verdict: Verdict | null }[];
};

export function summariseRollout(results: RolloutResults): RolloutSummary {
  const { rollout, arms, advice } = results;
  const rows = outcomeRows(results);
  const waits = rows.flatMap(({ judgement }) =>
    judgement?.verdict === "undecided" ? [judgement.needed?.days ?? null] : [],
  );
  return {
    phase: rollout.phase,
    attempt: rollout.attempt,
    status: rollout.status,
    reach: describeReach(rollout),
    players: sum(arms, ({ players }) => players),
    advice,
    daysNeeded: waits.includes(null) ? null : (max(waits, (days) => days) ?? 0),
    outcomes: rows.map(({ label, change, changeFormat, judgement }) => ({
      label,
      change: formatAs(changeFormat, change.value),
      interval: formatInterval(change.interval, changeFormat),
      verdict: judgement?.verdict ?? null,
    })),
  };
}
