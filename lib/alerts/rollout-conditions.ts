import { type Assessment, type Evaluation, unknown } from "@/lib/alerts/alert";
import { formatAs, formatInterval } from "@/lib/format";
import type { LimitName, Limits } from "@/lib/gates/limits";
import { asSentence, lowerFirst } from "@/lib/phrases";
import type { RolloutResults } from "@/lib/rollouts/results";
import { rolloutHref } from "@/lib/rollouts/rollout";
import { describeSampleRatio } from "@/lib/rollouts/verdicts/checks";
import { type GuardrailRow, guardrailRows } from "@/lib/rollouts/wording/outcomes";
import { judgeValue } from "@/lib/verdict";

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
  { judgement, changeFormat: format }: GuardrailRow,
  { withheld }: RolloutResults,
): Assessment {
  const { estimate, verdict, limit } = judgement;
  if (withheld) return unknown(`No verdict while ${withheld}.`);
  if (!estimate.interval) return unknown(asSentence(estimate.reason));
  const [change, margin] = [estimate.value, limit.value].map((value) => formatAs(format, value));
  return {
    state: verdict === "fail" ? "firing" : judgeValue(estimate.value, limit) === "fail" ? "near" : "clear",
    verdict,
    detail: `${change} against control (${formatInterval(estimate.interval, format)}); the margin is ${margin}.`,
  };
}

const MARGINS: Record<string, LimitName> = {
  messages_per_session: "sessionMargin",
  retention_d7: "retentionMargin",
};

/** The conditions of one live rollout. */
export function rolloutReadings(results: RolloutResults, limits: Limits): Evaluation[] {
  const { phase, attempt } = results.rollout;
  const reading = (
    name: string,
    title: string,
    limit: LimitName | undefined,
    finding: Assessment,
  ): Evaluation => ({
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
    ...guardrailRows(results).map((row) => {
      const title = `${lowerFirst(row.definition.label)} in ${row.cohort} past its margin`;
      const limit = results.rollout.criteria ? undefined : MARGINS[row.name];
      return reading(`${row.name}:${row.cohort}`, title, limit, guardrailAssessment(row, results));
    }),
  ];
}
