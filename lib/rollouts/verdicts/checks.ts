import { sum } from "d3-array";
import { formatCount, formatP, formatShare, plural } from "@/lib/format";
import type { ArmFigures, Measurements, TrustCheck } from "@/lib/rollouts/results";
import type { Rollout } from "@/lib/rollouts/rollout";
import type { SampleRatio } from "@/lib/stats/sample-ratio";
import { isWithin } from "@/lib/time/period";

const TWO_ARMS_LIMIT = 0.01;

type CheckResult = Pick<TrustCheck, "level" | "detail">;

/** The arms as first assigned, and the p-value that the alarm rests on. */
export function describeSampleRatio({ srm, arms }: { srm: SampleRatio; arms: ArmFigures[] }): string {
  const sizes = (srm.arms ?? arms).map(
    (arm) => `${arm.cohort} got ${formatCount(arm.players)} for an expected ${formatCount(arm.expected)}`,
  );
  const [name, p] = srm.sequentialP === undefined ? ["p", srm.p!] : ["sequential p", srm.sequentialP];
  return `${sizes.join(", ")} (${name} ${p < 0.001 ? "" : "= "}${formatP(p)})`;
}

function sampleRatio(measured: Measurements, { splits }: Rollout): CheckResult {
  const { alarm, reason } = measured.srm;
  if (!alarm && reason) return { level: "note", detail: `Not tested yet: it ${reason}.` };
  const sizes = describeSampleRatio(measured);
  if (!alarm) return { level: "ok", detail: `The arms' sizes fit their weights: ${sizes}.` };
  const fix =
    splits.length === 0
      ? "If the game meant an uneven split, state its weights."
      : "Look for what adds or removes players in one arm.";
  return {
    level: "blocking",
    detail: `The arms' sizes do not fit their weights: ${sizes}. ${fix}`,
  };
}

function logging({ arms }: Measurements): CheckResult {
  const silent = arms.filter((arm) => arm.silentDays > 0);
  if (silent.length > 0) {
    const gaps = silent.map((arm) => `${arm.cohort} logged nothing on ${plural(arm.silentDays, "day")}`);
    return {
      level: "blocking",
      detail: `${gaps.join(" and ")} while the others played. Check that the game logs every arm, and that this one can play.`,
    };
  }
  return arms.every((arm) => arm.messages > 0)
    ? { level: "ok", detail: "Every arm has messages in the log." }
    : { level: "note", detail: "Not every arm has a message in the log yet." };
}

function twoArms({ arms, leftOut }: Measurements): CheckResult {
  if (leftOut.twoArms === 0) return { level: "ok", detail: "Nobody has been seen in two arms." };
  const share = leftOut.twoArms / (sum(arms, (arm) => arm.players) + leftOut.twoArms);
  return {
    level: share > TWO_ARMS_LIMIT ? "warning" : "note",
    detail: `Left out for being seen in two arms: ${plural(leftOut.twoArms, "player")} (${formatShare(share)}).`,
  };
}

function others({ leftOut, movedOn }: Measurements): CheckResult {
  const notes = [
    leftOut.byHand > 0 && `Left out for being placed by hand: ${plural(leftOut.byHand, "player")}.`,
    leftOut.otherCohort > 0 &&
      `Left out for being in a cohort that is no arm: ${plural(leftOut.otherCohort, "player")}.`,
    movedOn > 0 && `Counted until they left the phase: ${plural(movedOn, "player")}.`,
  ].filter(Boolean);
  return notes.length > 0
    ? { level: "note", detail: notes.join(" ") }
    : { level: "ok", detail: "Nobody was placed by hand or has left." };
}

/** Whole days of the results on which no arm has a message. */
function countEmptyDays({ days, arms, window }: Measurements): number {
  if (!window) return 0;
  const isEmpty = (index: number): boolean => arms.every(({ active }) => active[index] === 0);
  return days.filter((day, index) => isWithin(day, window) && isEmpty(index)).length;
}

function coverage(measured: Measurements): CheckResult {
  const { enrolledBeforeLog, window } = measured;
  const emptyDays = countEmptyDays(measured);
  const notes = [
    emptyDays > 0 &&
      `No arm has a message on ${plural(emptyDays, "day")}. If the log was down, the figures run low.`,
    enrolledBeforeLog > 0 &&
      `Enrolled before the log begins, and counted from its first day: ${plural(enrolledBeforeLog, "player")}.`,
    window?.endsAtNewestData && `The log has been silent since ${window.to}, so the results end there.`,
  ].filter(Boolean);
  return notes.length > 0
    ? { level: "note", detail: notes.join(" ") }
    : { level: "ok", detail: "The log covers the whole rollout." };
}

export function healthChecks(measured: Measurements, rollout: Rollout, isBackfilling: boolean): TrustCheck[] {
  const backfill: TrustCheck = {
    id: "summaries",
    title: "Summaries",
    level: "blocking",
    detail: "The log is still being summarised, so the figures are incomplete.",
  };
  return [
    ...(isBackfilling ? [backfill] : []),
    { id: "sample_ratio", title: "Sample ratio", ...sampleRatio(measured, rollout) },
    { id: "logging", title: "Logging", ...logging(measured) },
    { id: "two_arms", title: "One arm each", ...twoArms(measured) },
    { id: "left_out", title: "Moves", ...others(measured) },
    { id: "log_coverage", title: "Coverage", ...coverage(measured) },
  ];
}
