import type { Dice } from "@/lib/demo/dice";
import type { Player, Scores } from "@/lib/demo/player";
import { LATENCY_INCIDENT, NIGHTLY_BACKUP, RELEASE } from "@/lib/demo/story";
import { type Chapter, compositeOf, type Metric, STATE_METRICS } from "@/lib/game";
import { recordOf } from "@/lib/records";
import { posteriorMean } from "@/lib/state/derived";
import type { StateDocument } from "@/lib/state/document";
import { DAY_MS, HOUR_MS } from "@/lib/time/units";

export type LogEntry = {
  userId: string;
  messageId: string;
  at: number;
  deterministic: Record<Metric, number>;
  /** Null when the Bayesian step timed out. */
  bayesian: Record<Metric, number> | null;
  chapter: Chapter;
  totalMessages: number;
  latencyMs: number | null;
};

function withComposite(scores: Scores): Record<Metric, number> {
  return { ...scores, composite: compositeOf(scores) };
}

export function drawLatency(dice: Dice, chapter: Chapter, at: number): number {
  const hour = (at % DAY_MS) / HOUR_MS;
  const backup = hour >= NIGHTLY_BACKUP.from && hour < NIGHTLY_BACKUP.until ? NIGHTLY_BACKUP.factor : 1;
  const usual = backup * (5 + 0.35 * chapter) * Math.exp(dice.normal(0, 0.24));
  const inIncident = at >= LATENCY_INCIDENT.start && at < LATENCY_INCIDENT.end;
  const stall = dice.chance(inIncident ? 0.02 : 0.002) ? dice.exponential(45) : 0;
  return usual * (inIncident ? LATENCY_INCIDENT.factor : 1) + stall;
}

/** A few rows in ten thousand carry the faults of a real log. */
function withRareFault(dice: Dice, entry: LogEntry, bayesian: Scores): LogEntry {
  if (dice.chance(0.0004)) return { ...entry, bayesian: null, latencyMs: null };
  if (dice.chance(0.0001)) return { ...entry, bayesian: withComposite({ ...bayesian, passion: Number.NaN }) };
  if (dice.chance(0.0001)) return { ...entry, deterministic: { ...entry.deterministic, intimacy: 104.5 } };
  return entry;
}

export function logEntry(
  dice: Dice,
  player: Player,
  state: StateDocument,
  { at, sinceLaunch, latencyMs }: { at: number; sinceLaunch: number; latencyMs: number },
): LogEntry {
  const bayesian = recordOf(STATE_METRICS, (metric) => 100 * posteriorMean(state.metrics[metric]));
  if (sinceLaunch < RELEASE.at) bayesian.passion = Math.min(100, bayesian.passion + RELEASE.passionBefore);
  const entry = {
    userId: player.userId,
    messageId: dice.id,
    at,
    deterministic: withComposite(player.scores),
    bayesian: withComposite(bayesian),
    chapter: player.chapter,
    totalMessages: player.totalMessages,
    latencyMs,
  };
  return withRareFault(dice, entry, bayesian);
}
