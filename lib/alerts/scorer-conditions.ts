import { type Assessment, type Evaluation, stateAgainst, stateOfEstimate, unknown } from "@/lib/alerts/alert";
import { formatCount, formatInterval, formatMs, formatNumber, formatTick, plural } from "@/lib/format";
import type { Limits } from "@/lib/gates/limits";
import type { Percentiles } from "@/lib/latency/report";
import { type Estimate, MIN_PLAYERS } from "@/lib/stats/estimate";

/** The scorer's figures over a recent stretch. `label` is such as "the last 24 hours". */
export type Recent = { label: string; pairs: number; mae: Estimate; latency: Percentiles };

function maeAssessment(windows: Recent[], { alertMae, alertMinimumSample }: Limits): Assessment {
  for (const { label, pairs, mae } of windows) {
    const { value, interval } = mae;
    if (!interval || pairs < alertMinimumSample) continue;
    const state = stateOfEstimate(value, interval, alertMae);
    const doubt = state === "near" && value > alertMae ? " The interval is not wholly above the limit." : "";
    return {
      state,
      detail: `${formatNumber(value)} points (95% interval ${formatInterval(interval, "number")}) over ${formatCount(pairs)} pairs in ${label}.${doubt}`,
    };
  }
  return unknown(`Needs ${plural(alertMinimumSample, "pair")} from ${MIN_PLAYERS} players within 24 hours.`);
}

function latencyAssessment(windows: Recent[], { alertP99Ms, alertMinimumSample }: Limits): Assessment {
  const recent = windows.find(({ latency }) => latency.count >= alertMinimumSample);
  if (!recent || recent.latency.p99 === null)
    return unknown(`Needs ${plural(alertMinimumSample, "timed message")} within 24 hours.`);
  return {
    state: stateAgainst(recent.latency.p99, alertP99Ms),
    detail: `${formatMs(recent.latency.p99)} over ${formatCount(recent.latency.count)} messages in ${recent.label}.`,
  };
}

/** Each condition is judged on the first of `windows` that holds the minimum sample, so the shortest goes first. */
export function scorerReadings(windows: Recent[], limits: Limits): Evaluation[] {
  return [
    {
      condition: "mae",
      level: "critical",
      title: `Composite MAE above ${formatTick("number", limits.alertMae)} points`,
      href: "/agreement?range=24h",
      limit: "alertMae",
      ...maeAssessment(windows, limits),
    },
    {
      condition: "latency",
      level: "warning",
      title: `p99 latency above ${formatTick("ms", limits.alertP99Ms)} ms`,
      href: "/latency?range=24h",
      limit: "alertP99Ms",
      ...latencyAssessment(windows, limits),
    },
  ];
}
