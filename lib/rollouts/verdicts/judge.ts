import { formatAs } from "@/lib/format";
import type { Limits } from "@/lib/gates/limits";
import { recordOf } from "@/lib/records";
import { criteriaOf, limitOn, sequenceOf } from "@/lib/rollouts/criteria";
import { changeFormat, type OutcomeDefinition, traitsOf } from "@/lib/rollouts/outcomes";
import type {
  HarmedGroup,
  Judgement,
  Measurements,
  RolloutResults,
  TrustCheck,
} from "@/lib/rollouts/results";
import { hasEnded, type Rollout, treatmentsOf } from "@/lib/rollouts/rollout";
import { adviceFor } from "@/lib/rollouts/verdicts/advice";
import { healthChecks } from "@/lib/rollouts/verdicts/checks";
import { describeNeeded, stillNeeded } from "@/lib/rollouts/verdicts/needed";
import { changeOf, guardrailRows } from "@/lib/rollouts/wording/outcomes";
import type { Comparison } from "@/lib/stats/compare-arms";
import { judgeInterval, type Limit } from "@/lib/verdict";

const WITHHELD_FOR: Partial<Record<TrustCheck["id"], string>> = {
  summaries: "the log is still being summarised",
  sample_ratio: "the arms' sizes do not fit their weights",
  logging: "an arm is not being logged",
};

type Case = Pick<RolloutResults, "rollout" | "withheld" | "arms" | "sequence" | "definitions" | "criteria">;

/** The one place where an outcome gets a verdict, for the rollout, its gate and its alerts. */
export function judgeOutcome(
  outcome: OutcomeDefinition,
  treatment: string,
  comparison: Comparison,
  limit: Limit,
  { rollout, withheld, arms, sequence, definitions, criteria }: Case,
): Judgement {
  const { scale, lagDays } = traitsOf(outcome);
  const estimate = changeOf(outcome, comparison);
  const verdict = withheld ? "undecided" : judgeInterval(estimate.interval, limit);
  const judgement = { scale, limit, estimate, verdict, reason: null, needed: null };
  if (verdict !== "undecided") return judgement;
  if (withheld) return { ...judgement, reason: `no verdict while ${withheld}` };
  if (estimate.interval === null) return { ...judgement, reason: estimate.reason };
  if (hasEnded(rollout)) return { ...judgement, reason: "the rollout ended before this was settled" };

  const needed = stillNeeded(
    { ...estimate, treatment, limit: limit.value, players: comparison.players, lagDays },
    { arms, sequence: sequenceOf(outcome.name, definitions, criteria, sequence) },
    rollout.status === "running",
  );
  const assumed = formatAs(changeFormat(outcome), estimate.value);
  const reason = needed ? describeNeeded(needed, assumed) : "lies too near the limit to be settled";
  return { ...judgement, needed, reason };
}

/** The groups that are past a guardrail's margin while the whole is not, the surest first. */
function harmedGroups(results: Omit<RolloutResults, "advice" | "harmed">): HarmedGroup[] {
  // Version 1 made no allowance for the number of groups.
  if (results.withheld || results.version === 1) return [];
  const harmed = guardrailRows(results)
    .filter(({ judgement }) => judgement.verdict !== "fail")
    .flatMap(({ name, definition, cohort, judgement: { limit } }) =>
      results.groups.flatMap(({ by, value, players, outcomes }) => {
        const comparison = outcomes[name]![cohort]!;
        const estimate = changeOf(definition, comparison);
        if (judgeInterval(estimate.interval, limit) !== "fail") return [];
        return { p: comparison.p ?? 1, group: { by, value, players, outcome: name, cohort, estimate } };
      }),
    );
  return harmed.sort((a, b) => a.p - b.p).map(({ group }) => group);
}

/** Verdicts are drawn on every read, so that frozen figures too are held to the limits now in force. */
export function judgeRollout(
  rollout: Rollout,
  measured: Measurements,
  { limits, frozenAt, isBackfilling }: { limits: Limits; frozenAt: number | null; isBackfilling: boolean },
): RolloutResults {
  const { comparisons, ...figures } = measured;
  const [treatments, criteria] = [treatmentsOf(measured), criteriaOf(rollout, limits)];
  const checks = healthChecks(measured, rollout, isBackfilling);
  const blocking = checks.find((check) => check.level === "blocking");
  const withheld = (blocking && WITHHELD_FOR[blocking.id]) ?? null;
  const known = { rollout, frozenAt, treatments, criteria, checks, withheld, ...figures };
  const judged = measured.definitions.map((outcome) => {
    const limit = limitOn(outcome, criteria);
    const byTreatment = recordOf(treatments, (treatment) => {
      const comparison = comparisons[outcome.name]![treatment]!;
      return {
        ...comparison,
        judgement: limit && judgeOutcome(outcome, treatment, comparison, limit, known),
      };
    });
    return [outcome.name, byTreatment] as const;
  });
  const withOutcomes = { ...known, outcomes: Object.fromEntries(judged) };
  const results = { ...withOutcomes, harmed: harmedGroups(withOutcomes) };
  return { advice: adviceFor(results), ...results };
}
