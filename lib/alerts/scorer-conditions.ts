import { type Assessment, type Reading, stateAgainst, unknown } from "@/lib/alerts/alert";
import { formatCount, formatMs, formatNumber, formatTick, plural } from "@/lib/format";
import type { Limits } from "@/lib/gates/limits";
import { MIN_PLAYERS } from "@/lib/stats/estimate";

/** The scorer's figures over a recent stretch. `players` is exact only below the minimum. */
export type Recent = {
  /** Such as "the last 24 hours". */
  label: string;
  mae: number | null;
  pairs: number;
  players: number;
  p99: number | null;
  timed: number;
};

function maeAssessment(windows: Recent[], { alertMae, alertMinimumSample }: Limits): Assessment {
  const recent = windows.find(({ pairs, players }) => pairs >= alertMinimumSample && players >= MIN_PLAYERS);
  if (!recent || recent.mae === null)
    return unknown(
      `Needs ${plural(alertMinimumSample, "pair")} from ${MIN_PLAYERS} players within 24 hours.`,
    );
  return {
    state: stateAgainst(recent.mae, alertMae),
    detail: `${formatNumber(recent.mae)} points over ${formatCount(recent.pairs)} pairs in ${recent.label}.`,
  };
}

function latencyAssessment(windows: Recent[], { alertP99Ms, alertMinimumSample }: Limits): Assessment {
  const recent = windows.find(({ timed }) => timed >= alertMinimumSample);
  if (!recent || recent.p99 === null)
    return unknown(`Needs ${plural(alertMinimumSample, "timed message")} within 24 hours.`);
  return {
    state: stateAgainst(recent.p99, alertP99Ms),
    detail: `${formatMs(recent.p99)} over ${formatCount(recent.timed)} messages in ${recent.label}.`,
  };
}

/** Each condition is judged on the first of `windows` that holds the minimum sample, so the shortest goes first. */
export function scorerReadings(windows: Recent[], limits: Limits): Reading[] {
  return [
    {
      condition: "mae",
      level: "critical",
      title: `Composite MAE above ${formatTick("number", limits.alertMae)} points`,
      href: "/agreement?range=24h",
      ...maeAssessment(windows, limits),
    },
    {
      condition: "latency",
      level: "warning",
      title: `p99 latency above ${formatTick("ms", limits.alertP99Ms)} ms`,
      href: "/latency?range=24h",
      ...latencyAssessment(windows, limits),
    },
  ];
}
