import type { Limits } from "@/lib/gates/limits";
import { recordOf } from "@/lib/records";
import {
  type Judgement,
  type Measurements,
  OUTCOMES,
  type OutcomeName,
  type RolloutResults,
  type TrustCheck,
} from "@/lib/rollouts/results";
import { hasEnded, type Rollout, treatmentsOf } from "@/lib/rollouts/rollout";
import { adviceFor } from "@/lib/rollouts/verdicts/advice";
import { healthChecks } from "@/lib/rollouts/verdicts/checks";
import { describeNeeded, RETENTION_LAG_DAYS, stillNeeded } from "@/lib/rollouts/verdicts/needed";
import { changeOf, OUTCOME_LABELS } from "@/lib/rollouts/wording/outcomes";
import { judgeInterval, type Limit } from "@/lib/verdict";

const WITHHELD_FOR: Partial<Record<TrustCheck["id"], string>> = {
  summaries: "the log is still being summarised",
  sample_ratio: "the arms' sizes do not fit their weights",
  logging: "an arm is not being logged",
};

export function limitOn(name: OutcomeName, limits: Limits): Limit | null {
  if (name === "messages_per_session") return { side: "atLeast", value: -limits.sessionMargin };
  if (name === "retention_d7") return { side: "atLeast", value: -limits.retentionMargin };
  return name === "skip_spread" ? { side: "above", value: 0 } : null;
}

type Case = { measured: Measurements; rollout: Rollout; withheld: string | null };

function judge(
  name: OutcomeName,
  treatment: string,
  limit: Limit,
  { measured, rollout, withheld }: Case,
): Judgement {
  const comparison = measured.comparisons[name][treatment]!;
  const estimate = changeOf(name, comparison);
  const verdict = withheld ? "undecided" : judgeInterval(estimate.interval, limit);
  const judgement = {
    scale: OUTCOME_LABELS[name].scale,
    limit,
    estimate,
    verdict,
    reason: null,
    needed: null,
  };
  if (verdict !== "undecided") return judgement;
  if (withheld) return { ...judgement, reason: `no verdict while ${withheld}` };
  if (estimate.interval === null) return { ...judgement, reason: estimate.reason };
  if (hasEnded(rollout)) return { ...judgement, reason: "the rollout ended before this was settled" };

  const lagDays = name === "retention_d7" ? RETENTION_LAG_DAYS : 0;
  const needed = stillNeeded(
    { ...estimate, treatment, limit: limit.value, players: comparison.players, lagDays },
    measured,
    rollout.status === "running",
  );
  return {
    ...judgement,
    needed,
    reason: needed ? describeNeeded(needed) : "lies too near the limit to be settled",
  };
}

/** Verdicts are drawn on every read, so that frozen figures too are held to the limits now in force. */
export function judgeRollout(
  rollout: Rollout,
  measured: Measurements,
  { limits, frozenAt, isBackfilling }: { limits: Limits; frozenAt: number | null; isBackfilling: boolean },
): RolloutResults {
  const { comparisons, ...figures } = measured;
  const treatments = treatmentsOf(measured);
  const checks = healthChecks(measured, rollout, isBackfilling);
  const blocking = checks.find((check) => check.level === "blocking");
  const withheld = (blocking && WITHHELD_FOR[blocking.id]) ?? null;
  const outcomes = recordOf(OUTCOMES, (name) => {
    const limit = limitOn(name, limits);
    return recordOf(treatments, (treatment) => ({
      ...comparisons[name][treatment]!,
      judgement: limit && judge(name, treatment, limit, { measured, rollout, withheld }),
    }));
  });
  const results = { rollout, frozenAt, treatments, checks, withheld, outcomes, ...figures };
  return { advice: adviceFor(results), ...results };
}
