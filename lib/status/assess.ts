import type { Alert } from "@/lib/alerts/alert";
import type { Finding } from "@/lib/findings/finding";
import { formatCount, formatShare, plural } from "@/lib/format";
import { withDuration } from "@/lib/gates/duration";
import type { GateReport } from "@/lib/gates/report";
import { asList, asSentence } from "@/lib/phrases";
import { playersHref } from "@/lib/players/href";
import type { ActiveWindow } from "@/lib/population/active";
import { recordOf } from "@/lib/records";
import { isLive } from "@/lib/rollouts/rollout";
import type { RolloutSummary } from "@/lib/rollouts/summary";
import { nextStep } from "@/lib/status/next-step";
import type { GateSummary, ProjectStatus } from "@/lib/status/report";
import type { Status } from "@/lib/summaries/status";
import { VERDICTS } from "@/lib/verdict";

const FINDINGS_LISTED = 3;

export type StatusInputs = {
  gates: { report: GateReport; decision: GateSummary["decision"] }[];
  rollouts: RolloutSummary[];
  findings: Finding[];
  alerts: Alert[];
  safety: { window: ActiveWindow; players: number; overLimit: number };
  status: Status;
  today: string;
};

/** A signed decision settles it. Without one, a gate is behind once it passes and the next phase has begun. */
function isBehind({ report, decision }: StatusInputs["gates"][number], rollouts: RolloutSummary[]): boolean {
  if (decision) return decision.decision === "go";
  return report.verdict === "pass" && rollouts.some(({ phase }) => phase > report.gate);
}

function readiness(present: GateSummary | undefined, hasBegun: boolean): string {
  if (!present) return "The team has gone on from all four gates.";
  const { gate, name, verdict, checks } = present;
  const [where, total] = [`gate ${gate} (${name})`, checks.pass + checks.fail + checks.undecided];
  if (verdict === "pass") return `Ready: all ${total} checks pass at ${where}.`;
  if (verdict === "fail")
    return `Not ready: ${checks.fail} of ${total} checks ${checks.fail === 1 ? "fails" : "fail"} at ${where}.`;
  if (!hasBegun) return `Gate ${gate - 1} is behind, and phase ${gate} (${name}) has not begun.`;
  return `Not decided yet: ${checks.pass} of ${total} checks ${checks.pass === 1 ? "passes" : "pass"} at ${where}, and none fails.`;
}

function rolloutsUnderWay(rollouts: RolloutSummary[]): string {
  const phases = rollouts.filter(isLive).map(({ phase }) => String(phase));
  if (phases.length === 0) return "";
  const harmful = rollouts.filter(({ advice }) => advice.action === "roll_back");
  const harm = asList(harmful.map(({ phase }) => `phase ${phase}`));
  const subject = phases.length === 1 ? `Phase ${phases[0]} is` : `Phases ${asList(phases)} are`;
  return ` ${subject} rolling out${harm && `, and ${harmful.length === phases.length ? "" : `${harm} `}should be rolled back`}.`;
}

function answerOf(present: GateSummary | undefined, { rollouts, status }: StatusInputs): string {
  if (status.backfill) return "There is no verdict until the log is summarised.";
  if (status.newestAt === null) return "No message has been logged yet, so there is nothing to judge.";
  const hasBegun = present?.gate === 1 || rollouts.some(({ phase }) => phase === present?.gate);
  return readiness(present, hasBegun) + rolloutsUnderWay(rollouts);
}

function risksOf(gates: GateSummary[], { alerts, safety, status }: StatusInputs): ProjectStatus["risks"] {
  const risks = alerts.map(({ level, title, href }) => ({
    level,
    text: `Alert: ${asSentence(title)}`,
    href,
  }));
  const warn = (text: string, href: string): number => risks.push({ level: "warning", text, href });
  if (status.failure) warn("The last sync failed, so these figures may be out of date.", "/health");
  for (const { gate, position, verdict } of gates)
    if (position === "done" && verdict === "fail")
      warn(`Gate ${gate} fails today, though the team has gone on from it.`, `/gates/${gate}`);
  const { window, players, overLimit } = safety;
  if (overLimit > 0)
    warn(
      `${formatCount(overLimit)} of ${plural(players, "active player")} (${formatShare(overLimit / players)}) ${overLimit === 1 ? "is" : "are"} over the safety limit.`,
      playersHref({ at: "present", active: window, safety: "over", sort: "negative" }),
    );
  return risks;
}

export function assessProject(inputs: StatusInputs): ProjectStatus {
  const { rollouts, findings, status, today } = inputs;
  const report = inputs.gates.find((gate) => !isBehind(gate, rollouts))?.report;
  const gates = inputs.gates.map(({ report: each, decision }): GateSummary => {
    const { gate, name, verdict, answer } = each;
    const verdicts = withDuration(each).map((criterion) => criterion.verdict);
    const checks = recordOf(VERDICTS, (wanted) => verdicts.filter((found) => found === wanted).length);
    const position = !report || gate < report.gate ? "done" : gate === report.gate ? "present" : "ahead";
    return { gate, name, position, verdict, answer, checks, decision };
  });
  const present = gates.find(({ position }) => position === "present");
  return {
    answer: answerOf(present, inputs),
    today,
    phase: present?.gate ?? null,
    gates,
    rollouts,
    // The gates already say what fails.
    findings: findings
      .filter(({ kind }) => kind !== "gateFailure")
      .slice(0, FINDINGS_LISTED)
      .map(({ headline, href }) => ({ text: asSentence(headline), href })),
    risks: risksOf(gates, inputs),
    next: nextStep({ gate: report, rollouts, status, today }),
    status,
  };
}
