import type { Command } from "commander";
import { factLine, printReport, SIMULATED, textTable } from "@/cli/output";
import { withCurrentSummaries } from "@/cli/with-context";
import { formatAs, formatCount, formatInterval } from "@/lib/format";
import { traitsOf } from "@/lib/rollouts/outcomes";
import type { RolloutReport } from "@/lib/rollouts/report";
import type { SelfCheck } from "@/lib/rollouts/self-check";
import { STATUS_LABELS } from "@/lib/rollouts/wording/lifecycle";
import {
  describeCap,
  describeHarmedGroups,
  describeSelfCheck,
  smallestEffectText,
} from "@/lib/rollouts/wording/notes";
import { changeOf, type OutcomeRow, outcomeRows } from "@/lib/rollouts/wording/outcomes";
import { formatPeriod } from "@/lib/time/format";
import { freezeEndedRollouts } from "@/server/rollouts/freeze";
import { keepEvidence } from "@/server/rollouts/keep";
import { rolloutReport } from "@/server/rollouts/report";
import { selfCheck } from "@/server/rollouts/self-check";

function scopeLine({ rollout, window, frozenAt, status }: RolloutReport): string {
  return factLine([
    status.simulated && SIMULATED,
    `Phase ${rollout.phase}`,
    STATUS_LABELS[rollout.status],
    window && `${formatPeriod(window)} (${status.timeZone})`,
    frozenAt !== null && "frozen",
  ]);
}

function outcomeCells({
  definition,
  label,
  role,
  control,
  treatment,
  change,
  changeFormat,
  raw,
  judgement,
}: OutcomeRow): string[] {
  const { format } = traitsOf(definition);
  return [
    label,
    role,
    formatAs(format, control),
    formatAs(format, treatment),
    formatAs(changeFormat, change.value),
    formatInterval(change.interval, changeFormat),
    formatAs(changeFormat, raw && changeOf(definition, raw).value),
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
      ["Outcome", "Role", "Control", "Treatment", "Change", "Sequential interval", "Raw change", "Verdict"],
      rows.map(outcomeCells),
    ),
    notes.join("\n"),
    [
      ...describeHarmedGroups(report),
      report.rollout.criteriaChangedAt === null
        ? []
        : "The goal or the guardrails were changed after the start.",
      describeCap(report.cap) ?? [],
      ...report.cap.accounts.map(
        ({ userId, cohort, messages }) => `- ${userId} (${cohort}): ${formatCount(messages)}`,
      ),
    ]
      .flat()
      .join("\n"),
    report.checks.map(({ title, level, detail }) => `- ${title} (${level}): ${detail}`).join("\n"),
    report.gate?.answer ?? "",
    report.schedule?.answer ?? "",
  ];
}

function describeCheck(check: SelfCheck): string[] {
  const rows = check.outcomes.map((row) => [
    row.outcome.label,
    ...[row.falseAlarms, row.fixedHorizonAlarms].map((share) => formatAs("share", share)),
    row.reason ?? smallestEffectText(row),
  ]);
  return [
    describeSelfCheck(check),
    textTable(["Outcome", "False alarms", "With a daily t-test", "Smallest effect"], rows),
  ];
}

export function addRolloutReport(report: Command): void {
  report
    .command("self-check")
    .description("false alarms and the smallest effect, in random splits of your own log")
    .option("--json", "print JSON")
    .action(async ({ json }: { json?: boolean }) =>
      printReport(await withCurrentSummaries(selfCheck), json, describeCheck),
    );
  report
    .command("rollout")
    .description("a rollout's results, health checks and advice")
    .argument("<phase>", "the phase, such as 2")
    .option("--attempt <number>", "an earlier attempt of the phase")
    .option("--trends", "add each effect over time to the JSON")
    .option("--json", "print JSON")
    .action(async (phase: string, options: { attempt?: string; trends?: boolean; json?: boolean }) => {
      const built = await withCurrentSummaries(async (context) => {
        await freezeEndedRollouts(context);
        await keepEvidence(context);
        return rolloutReport(context, phase, options);
      });
      printReport(built, options.json, describe);
    });
}
