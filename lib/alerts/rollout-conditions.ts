import { type Assessment, type Evaluation, unknown } from "@/lib/alerts/alert";
import { formatAs, formatInterval } from "@/lib/format";
import type { LimitName, Limits } from "@/lib/gates/limits";
import { asSentence } from "@/lib/phrases";
import { GUARDRAILS, type Guardrail, type RolloutResults } from "@/lib/rollouts/results";
import { rolloutHref } from "@/lib/rollouts/rollout";
import { describeSampleRatio } from "@/lib/rollouts/verdicts/checks";
import { changeFormat, OUTCOME_LABELS } from "@/lib/rollouts/wording/outcomes";

/** A p-value wanders far more than a mean, so it must rise this many times over its limit to recover. */
const RECOVERY_FACTOR = 10;

function sampleRatioAssessment(results: RolloutResults, { sampleRatioP }: Limits): Assessment {
  const { alarm, reason, sequentialP = 1 } = results.srm;
  if (!alarm && reason) return unknown(asSentence(reason));
  return {
    state: alarm ? "firing" : sequentialP < RECOVERY_FACTOR * sampleRatioP ? "near" : "clear",
    detail: `As first assigned, ${describeSampleRatio(results)}.`,
  };
}

/** It fires once the harm is shown, and recovers only when the estimate itself is back inside the margin. */
function guardrailAssessment(
  name: Guardrail,
  cohort: string,
  { outcomes, withheld }: RolloutResults,
): Assessment {
  const { estimate, verdict, limit } = outcomes[name][cohort]!.judgement!;
  if (withheld) return unknown(`No verdict while ${withheld}.`);
  if (!estimate.interval) return unknown(asSentence(estimate.reason));
  const format = changeFormat(name);
  const [change, margin] = [estimate.value, limit.value].map((value) => formatAs(format, value));
  return {
    state: verdict === "fail" ? "firing" : estimate.value < limit.value ? "near" : "clear",
    detail: `${change} against control (${formatInterval(estimate.interval, format)}); the margin is ${margin}.`,
  };
}

const MARGINS: Record<Guardrail, LimitName> = {
  messages_per_session: "sessionMargin",
  retention_d7: "retentionMargin",
};

/** The conditions of one live rollout. */
export function rolloutReadings(results: RolloutResults, limits: Limits): Evaluation[] {
  const { phase, attempt } = results.rollout;
  const reading = (name: string, title: string, limit: LimitName, finding: Assessment): Evaluation => ({
    condition: `phase-${phase}.${attempt}:${name}`,
    level: "critical",
    title: `Phase ${phase}: ${title}`,
    href: rolloutHref(phase),
    phase,
    limit,
    ...finding,
  });
  return [
    reading("sample-ratio", "sample-ratio mismatch", "sampleRatioP", sampleRatioAssessment(results, limits)),
    ...results.treatments.flatMap((cohort) =>
      GUARDRAILS.map((name) => {
        const title = `${OUTCOME_LABELS[name].label.toLowerCase()} in ${cohort} past its margin`;
        return reading(`${name}:${cohort}`, title, MARGINS[name], guardrailAssessment(name, cohort, results));
      }),
    ),
  ];
}
