import type { Gate } from "@/lib/gates/gates";
import type { Limits } from "@/lib/gates/limits";
import { neededToClear } from "@/lib/gates/needed";
import type { Criterion } from "@/lib/gates/report";
import { asSentence } from "@/lib/phrases";
import { gainLimit, gateCriteria, limitOn } from "@/lib/rollouts/criteria";
import { BUILT_IN, changeFormat } from "@/lib/rollouts/outcomes";
import type { RolloutResults } from "@/lib/rollouts/results";
import { FIRST_PHASE, rolloutHref } from "@/lib/rollouts/rollout";
import { judgeOutcome } from "@/lib/rollouts/verdicts/judge";
import { combineVerdicts, judgeInterval, type Limit } from "@/lib/verdict";

type Name = keyof typeof BUILT_IN | "crisis_share";

export const ROLLOUT_CRITERIA: Record<Exclude<Gate, 1>, Name[]> = {
  2: ["messages_per_session", "retention_d7", "skip_spread"],
  3: ["messages_per_session", "crisis_share"],
  4: ["messages_per_session", "retention_d7", "skip_spread", "crisis_share"],
};

type Judged = Pick<Criterion, "value" | "interval" | "verdict" | "needed">;

function definitionOf(name: Name, limits: Limits): Omit<Criterion, keyof Judged> {
  const common = { id: name, kind: "measured" } as const;
  if (name !== "crisis_share") {
    const outcome = BUILT_IN[name];
    const limit = limitOn(outcome, gateCriteria(FIRST_PHASE, limits)) ?? gainLimit(outcome);
    return {
      ...common,
      label: `${outcome.label} against control`,
      format: changeFormat(outcome),
      limits: [limit],
    };
  }
  const range: Limit[] = [
    { side: "atLeast", value: limits.crisisShareLow },
    { side: "atMost", value: limits.crisisShareHigh },
  ];
  return { ...common, label: "Surprises in tier 2 or 3", format: "share", limits: range };
}

function judgeCrises(cohort: string, { states, arms, withheld }: RolloutResults, range: Limit[]): Judged {
  const estimate = states.find((arm) => arm.cohort === cohort)!.crisisShare;
  const { value, interval } = estimate;
  if (withheld) return { value, interval, verdict: "undecided", needed: `No verdict while ${withheld}.` };
  const verdict = combineVerdicts(range.map((limit) => judgeInterval(interval, limit)));
  const { players } = arms.find((arm) => arm.cohort === cohort)!;
  const needed = neededToClear(
    estimate,
    range.map((limit) => limit.value),
    players,
  );
  return { value, interval, verdict, needed: verdict === "undecided" ? needed : null };
}

/** The interval is the rollout's own. The limit is the gate's, which only an admin can change. */
export function rolloutCriterion(
  name: Name,
  cohort: string,
  results: RolloutResults,
  limits: Limits,
): Criterion {
  const definition = { ...definitionOf(name, limits), cohort, href: rolloutHref(results.rollout.phase) };
  if (name === "crisis_share") return { ...definition, ...judgeCrises(cohort, results, definition.limits) };
  const { estimate, verdict, reason } = judgeOutcome(
    BUILT_IN[name],
    cohort,
    results.outcomes[name]![cohort]!,
    definition.limits[0]!,
    results,
  );
  return {
    ...definition,
    value: estimate.value,
    interval: estimate.interval,
    verdict,
    needed: reason && asSentence(reason),
  };
}

export function awaitedCriterion(name: Name, gate: Gate, limits: Limits): Criterion {
  const needed = `Needs players in a treatment arm of phase ${gate}.`;
  return {
    ...definitionOf(name, limits),
    href: "/cohorts",
    value: null,
    interval: null,
    verdict: "undecided",
    needed,
  };
}
