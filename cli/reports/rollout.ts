import type { Command } from "commander";
import { factLine, printReport, SIMULATED, textTable } from "@/cli/output";
import { withCurrentSummaries } from "@/cli/with-context";
import { formatAs, formatCount, formatInterval, formatP } from "@/lib/format";
import type { RolloutReport } from "@/lib/rollouts/report";
import { STATUS_LABELS } from "@/lib/rollouts/wording/lifecycle";
import { changeFormat, OUTCOME_LABELS, type OutcomeRow, outcomeRows } from "@/lib/rollouts/wording/outcomes";
import { formatPeriod } from "@/lib/time/format";
import { freezeEndedRollouts } from "@/server/rollouts/freeze";
import { rolloutReport } from "@/server/rollouts/report";

function scopeLine({ rollout, window, frozenAt, status }: RolloutReport): string {
  return factLine([
    status.simulated && SIMULATED,
    `Phase ${rollout.phase}`,
    STATUS_LABELS[rollout.status],
    window && `${formatPeriod(window)} (${status.timeZone})`,
    frozenAt !== null && "frozen",
  ]);
}

function outcomeCells({ name, label, control, treatment, change, p, judgement }: OutcomeRow): string[] {
  const { format } = OUTCOME_LABELS[name];
  return [
    label,
    formatAs(format, control),
    formatAs(format, treatment),
    formatAs(changeFormat(name), change.value),
    formatInterval(change.interval, changeFormat(name)),
    formatP(p),
    judgement?.verdict ?? "",
  ];
}

function describe(report: RolloutReport): string[] {
  const rows = outcomeRows(report);
  const arms = report.arms.map((arm) => [
    arm.cohort,
    ...[arm.players, arm.expected, arm.messages].map(formatCount),
  ]);
  const notes = rows.flatMap(({ label, judgement, reason }) => {
    const note = judgement?.reason ?? reason;
    return note ? [`- ${label}: ${note}.`] : [];
  });
  return [
    `${report.answer}\n${scopeLine(report)}`,
    textTable(["Arm", "Players", "Expected", "Messages"], arms),
    textTable(
      ["Outcome", "Control", "Treatment", "Change", "Sequential interval", "p", "Verdict"],
      rows.map(outcomeCells),
    ),
    notes.join("\n"),
    report.checks.map(({ title, level, detail }) => `- ${title} (${level}): ${detail}`).join("\n"),
    report.gate?.answer ?? "",
    report.schedule?.answer ?? "",
  ];
}

export function addRolloutReport(report: Command): void {
  report
    .command("rollout")
    .description("a rollout's results, health checks and advice")
    .argument("<phase>", "the phase, such as 2")
    .option("--attempt <number>", "an earlier attempt of the phase")
    .option("--json", "print JSON")
    .action(async (phase: string, options: { attempt?: string; json?: boolean }) => {
      const built = await withCurrentSummaries(async (context) => {
        await freezeEndedRollouts(context);
        return rolloutReport(context, phase, options);
      });
      printReport(built, options.json, describe);
    });
}
