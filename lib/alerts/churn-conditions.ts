import { type Assessment, type Evaluation, stateAgainst, unknown } from "@/lib/alerts/alert";
import { CHURN_DAYS } from "@/lib/explore/measures";
import { formatAs, formatInterval, formatShare, formatTick } from "@/lib/format";
import { CONTROL_COHORT } from "@/lib/game";
import type { Limits } from "@/lib/gates/limits";
import { addRecords } from "@/lib/records";
import { periodsOf } from "@/lib/rollouts/measurement/splits";
import type { RolloutResults } from "@/lib/rollouts/results";
import { cohortsOf, type Rollout, rolloutHref } from "@/lib/rollouts/rollout";
import { compareArms } from "@/lib/stats/compare-arms";
import { MIN_PLAYERS } from "@/lib/stats/estimate";
import type { ArmEstimate } from "@/lib/stats/measure";
import { measureRatio, NO_RATIO_SUMS } from "@/lib/stats/ratio";

/** An arm's members who joined under one set of weights. */
export type ChurnCount = { arm: number; period: number; players: number; churned: number };

/** Weighted as the outcomes are, since early members have had longer to churn and the arms' shares can change. */
function churnOf(rollout: Rollout, cohort: string, counts: ChurnCount[]): ArmEstimate {
  const [arm, periods] = [cohortsOf(rollout).indexOf(cohort), periodsOf(rollout)];
  const sums = counts
    .filter((count) => count.arm === arm)
    .map(({ period, players, churned }) => {
      const weight = (periods[0]?.shares[arm] ?? 0) / (periods[period]?.shares[arm] ?? 0) || 1;
      const [y, d] = [weight * churned, weight * players];
      return { players, contributors: players, y, d, yy: weight * y, yd: weight * y, dd: weight * d };
    });
  return measureRatio(addRecords(NO_RATIO_SUMS, sums));
}

function churnAssessment(
  { rollout, sequence, withheld }: RolloutResults,
  cohort: string,
  counts: ChurnCount[],
  limit: number,
): Assessment {
  if (withheld) return unknown(`No verdict while ${withheld}.`);
  const [control, treatment] = [churnOf(rollout, CONTROL_COHORT, counts), churnOf(rollout, cohort, counts)];
  if (control.status !== "measured" || treatment.status !== "measured")
    return unknown(`Needs ${MIN_PLAYERS} players who have been in each arm for ${CHURN_DAYS} days.`);
  // Against control raised by the limit, which has an interval even where hardly anyone in control has churned.
  const raised = {
    ...control,
    value: control.value * (1 + limit),
    variance: control.variance * (1 + limit) ** 2,
  };
  const [excess = treatment.value - raised.value] = compareArms(raised, treatment, sequence).interval ?? [];
  const { relative } = compareArms(control, treatment, sequence);
  const range = relative?.interval ? ` (${formatInterval(relative.interval, "relative")})` : "";
  const rise = relative ? `, which is ${formatAs("relative", relative.difference)}${range}` : "";
  const isClear = stateAgainst(treatment.value, raised.value, control.value * limit) === "clear";
  return {
    state: excess > 0 ? "firing" : isClear ? "clear" : "near",
    value: relative?.difference,
    detail: `${formatShare(treatment.value)} have sent nothing for ${CHURN_DAYS} days, against ${formatShare(control.value)} in control${rise}.`,
  };
}

export function churnReadings(
  results: RolloutResults,
  counts: ChurnCount[],
  { alertChurnRise }: Limits,
): Evaluation[] {
  const { phase, attempt } = results.rollout;
  return results.treatments.map((cohort) => ({
    condition: `phase-${phase}.${attempt}:churn:${cohort}`,
    level: "critical",
    title: `Phase ${phase}: churn in ${cohort} more than ${formatTick("share", alertChurnRise)} above control’s`,
    href: rolloutHref(phase),
    phase,
    mayRollBack: false,
    limit: "alertChurnRise",
    threshold: alertChurnRise,
    ...churnAssessment(results, cohort, counts, alertChurnRise),
  }));
}
