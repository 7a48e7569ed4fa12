import { DateTime } from "luxon";
import { plural } from "@/lib/format";
import { awaitsPerson } from "@/lib/gates/answer";
import type { GateReport } from "@/lib/gates/report";
import { hasEnded, isLive, rolloutHref } from "@/lib/rollouts/rollout";
import type { RolloutSummary } from "@/lib/rollouts/summary";
import { OUT_OF_REACH_DAYS } from "@/lib/rollouts/verdicts/needed";
import type { NextStep } from "@/lib/status/report";
import type { Status } from "@/lib/summaries/status";
import { formatDay } from "@/lib/time/format";

/** The checks of gate 1 that adjusting the scores can mend. */
const TUNABLE = ["pearson", "mae", "premature"];

type Timing = Pick<NextStep, "expectedOn" | "timing">;

export type Situation = {
  /** The gate of the present phase. */
  gate: GateReport | undefined;
  rollouts: RolloutSummary[];
  status: Status;
  today: string;
};

function undated(reason: string): Timing {
  return { expectedOn: null, timing: `It has no date yet, because ${reason}.` };
}

function inDays(days: number, today: string): Timing {
  const expectedOn = DateTime.fromISO(today, { zone: "utc" }).plus({ days }).toISODate() as string;
  const timing =
    days === 0 ? "It can be decided today." : `Expect it on ${formatDay(expectedOn)} at the earliest.`;
  return { expectedOn, timing };
}

function whileUndecided(
  { gate, criteria, duration }: GateReport,
  rollout: RolloutSummary | undefined,
  today: string,
): NextStep {
  const open = criteria.filter(({ verdict }) => verdict === "undecided");
  const review = { href: `/gates/${gate}`, action: `Review gate ${gate}` };
  if (duration.met && open.every(awaitsPerson)) {
    const text = `Record the ${plural(open.length, "answer")} that gate ${gate} needs from a person.`;
    return { ...review, text, ...inDays(0, today) };
  }
  const text = `Decide gate ${gate} once the evidence is in.`;
  if (rollout && hasEnded(rollout)) return { ...review, text, ...undated("its rollout has ended") };
  const days = Math.max(duration.required - duration.days, rollout?.daysNeeded ?? 0);
  // Until day 7 has come, retention has no forecast, and the minimum duration is the best that can be said.
  const hasDate = days > 0 && days <= OUT_OF_REACH_DAYS && (!duration.met || rollout?.daysNeeded !== null);
  const timing = hasDate ? inDays(days, today) : undated("waiting alone may not bring enough players");
  return { ...review, text, ...timing };
}

/** Harm to players comes first, then whatever keeps the present gate from a decision. */
export function nextStep({ gate: report, rollouts, status, today }: Situation): NextStep {
  const open = (phase: number): Pick<NextStep, "href" | "action"> => ({
    href: rolloutHref(phase),
    action: `Open phase ${phase}`,
  });
  if (status.backfill || status.newestAt === null) {
    const step = status.backfill
      ? { text: "Wait until the log is summarised.", href: "/health", action: "See data health" }
      : { text: "Attach the game's database, or import its files.", href: "/import", action: "Import data" };
    return { ...step, ...undated("there are no complete figures") };
  }
  const harmful = rollouts.find(({ advice }) => advice.action === "roll_back");
  if (harmful) {
    const text = `Decide whether to roll back phase ${harmful.phase}, which has failed a guardrail.`;
    return { ...open(harmful.phase), text, ...inDays(0, today) };
  }
  const doubtful = rollouts.find(({ advice }) => advice.action === "investigate");
  if (doubtful) {
    const text = `Find out why the results of phase ${doubtful.phase} cannot be trusted.`;
    return { ...open(doubtful.phase), text, ...undated("that phase gets no verdict until then") };
  }
  const uneven = rollouts.find(({ advice }) => advice.action === "review_group");
  if (uneven) {
    const text = `Decide what to do about the group that phase ${uneven.phase} harms.`;
    return { ...open(uneven.phase), text, ...inDays(0, today) };
  }
  if (!report) {
    const live = rollouts.find(isLive);
    return live
      ? { ...open(live.phase), text: `Conclude phase ${live.phase}.`, ...inDays(0, today) }
      : {
          text: "Nothing is left to decide.",
          href: "/gates",
          action: "See the gates",
          expectedOn: null,
          timing: "",
        };
  }

  const { gate, verdict } = report;
  const rollout = rollouts.find(({ phase }) => phase === gate);
  if (gate > 1 && (!rollout || rollout.status === "rolled_back")) {
    const text = rollout
      ? `Decide whether to try phase ${gate} again.`
      : `Start the rollout of phase ${gate}.`;
    return { text, href: "/cohorts", action: "Go to rollouts", ...inDays(0, today) };
  }
  if (verdict === "undecided") return whileUndecided(report, rollout, today);
  const review = { href: `/gates/${gate}`, action: `Review gate ${gate}` };
  return verdict === "pass"
    ? { ...review, text: `Sign the decision on gate ${gate}.`, ...inDays(0, today) }
    : {
        ...(gate === 1 &&
        report.criteria.some(({ id, verdict }) => TUNABLE.includes(id) && verdict === "fail")
          ? { href: "/tuning", action: "Try a fix" }
          : review),
        text: `Mend what fails gate ${gate}, then decide it.`,
        ...undated("that depends on the fix"),
      };
}
