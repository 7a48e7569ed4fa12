import { DECISION_LABELS, type DecisionDocument } from "@/lib/decisions/record";
import { formatCount, plural } from "@/lib/format";
import { asList } from "@/lib/phrases";
import type { GateStanding } from "@/lib/rollouts/lifecycle/steps";
import type { Rollout } from "@/lib/rollouts/rollout";
import { kindOf, type Schedule, type ScheduledStep } from "@/lib/schedules/schedule";
import type { Verdict } from "@/lib/verdict";

/** All that a schedule reads of a rollout's results. `withheld` says why they give no verdict. */
export type Measured = {
  players: number;
  guardrails: { name: string; label: string; verdict: Verdict }[];
  withheld: string | null;
};

/** What the next step's conditions are judged on. */
export type Facts = {
  rollout: Rollout;
  measured: Measured;
  /** Why the figures say nothing of the present. */
  unreliable: string | null;
  /** The titles of those that concern the rollout. */
  criticalAlerts: string[];
  /** The gate that the step goes past, and the last decision that was signed on it. */
  gate: (GateStanding & { record: DecisionDocument | null }) | null;
  writeProblem: string | null;
};

/** Its sentence goes to the webhook, so it holds nothing that a person wrote. */
export type Check = { met: boolean; sentence: string };

const met = (sentence: string): Check => ({ met: true, sentence });
const unmet = (sentence: string): Check => ({ met: false, sentence });

function guardrailCheck({ guardrails: rule }: ScheduledStep, { guardrails, withheld }: Measured): Check {
  const named = (verdict: Verdict): string =>
    asList(guardrails.filter((guardrail) => guardrail.verdict === verdict).map(({ label }) => label));
  if (withheld) return unmet(`The guardrails have no verdict while ${withheld}.`);
  if (named("fail")) return unmet(`A guardrail is failing: ${named("fail")}.`);
  if (rule === "none_failing") return met("No guardrail is failing.");
  if (guardrails.length === 0) return unmet("No guardrail has been measured yet.");
  return named("undecided")
    ? unmet(`Every guardrail must pass. Still undecided: ${named("undecided")}.`)
    : met("Every guardrail passes.");
}

/** The reason for going past a gate that has not passed. One given before the gate failed does not cover that. */
export function gateReasonFor({ waiver, setBy }: Schedule, { gate }: Facts): string | undefined {
  if (!gate) return undefined;
  const { record, verdict } = gate;
  if (record?.decision === "go" && (verdict !== "fail" || record.report.verdict === "fail"))
    return `${record.signedBy} signed “${DECISION_LABELS.go}”: ${record.reason}`;
  if (waiver && (verdict !== "fail" || waiver.failed.includes(gate.gate)))
    return `${setBy} wrote in the schedule: ${waiver.reason}`;
  return undefined;
}

function gateCheck(schedule: Schedule, step: ScheduledStep, facts: Facts): Check | null {
  if (!facts.gate) return null;
  const { gate, verdict, record } = facts.gate;
  if (record && record.decision !== "go" && (step.signedGate || Date.parse(record.signedAt) > schedule.setAt))
    return unmet(`The last decision signed on gate ${gate} is “${DECISION_LABELS[record.decision]}”.`);
  if (step.signedGate && !record) return unmet(`Nobody has signed gate ${gate}.`);
  if (verdict === "pass") return met(`Gate ${gate} has passed${step.signedGate ? ", and is signed" : ""}.`);
  const standing = `Gate ${gate} ${verdict === "fail" ? "has failed" : "is undecided"}`;
  return gateReasonFor(schedule, facts)
    ? met(`${standing}, and a reason to go on ${step.signedGate ? "is signed" : "was given"}.`)
    : unmet(`${standing}, and nobody has since given a reason to go on.`);
}

/** How each condition of the next step stands, but for its time and its days, which `dueAt` keeps. */
export function checksOf(schedule: Schedule, step: ScheduledStep, facts: Facts): Check[] {
  const { rollout, measured, unreliable, criticalAlerts, writeProblem } = facts;
  const starts = kindOf(step, rollout) === "start";
  const checks = [
    rollout.status === "paused" && unmet("The rollout is paused."),
    rollout.status === "draft" && !starts && unmet("The rollout has not been started."),
    writeProblem !== null && unmet(writeProblem),
    unreliable !== null && unmet(unreliable),
    step.players > 0 && {
      met: measured.players >= step.players,
      sentence: `It needs ${plural(step.players, "measured player")}, and has ${formatCount(measured.players)}.`,
    },
    step.guardrails !== "ignored" && !starts && guardrailCheck(step, measured),
    // With auto roll-back, a critical alert is about to end the rollout whatever the step asks for.
    (step.noCriticalAlert || rollout.autoRollback) &&
      (criticalAlerts.length > 0
        ? unmet(`A critical alert is firing: ${criticalAlerts.join("; ")}.`)
        : met("No critical alert is firing.")),
    gateCheck(schedule, step, facts),
    step.approval !== null &&
      (schedule.approvedBy
        ? met(`${schedule.approvedBy} has approved it.`)
        : unmet(`It needs the approval of an ${step.approval}.`)),
  ];
  return checks.flatMap((check) => check || []);
}

export function obstaclesOf(checks: Check[]): string[] {
  return checks.filter((check) => !check.met).map(({ sentence }) => sentence);
}
