import type { Command } from "commander";
import type { ReportOptions } from "@/cli/filter-options";
import { factLine, printReport, SIMULATED, textTable } from "@/cli/output";
import { withCurrentSummaries } from "@/cli/with-context";
import { formatCount, formatPoints, formatSigned, plural } from "@/lib/format";
import { METRICS, type Metric } from "@/lib/game";
import { METRIC_LABELS } from "@/lib/labels";
import { bossSentence } from "@/lib/players/answer";
import type { PlayerReport } from "@/lib/players/report";
import { compositeScore, dominantPattern, moodOf, posteriorMean } from "@/lib/state/derived";
import { valueOrNull } from "@/lib/state/reading";
import { parsePlayerId } from "@/server/players/messages";
import { playerReport } from "@/server/players/report";

function stateScore({ state }: PlayerReport, metric: Metric): number | null {
  if (!state) return null;
  if (metric === "composite") return compositeScore(state.reading);
  const posterior = valueOrNull(state.reading[metric]);
  return posterior && 100 * posteriorMean(posterior);
}

function describe(report: PlayerReport): string[] {
  const { state, worst, metric } = report;
  const facts = [
    report.status.simulated && SIMULATED,
    report.id,
    `cohort ${report.cohort}`,
    plural(report.messages, "message"),
    state && `mood ${moodOf(state.reading)}`,
    state && `engagement ${dominantPattern(state.reading)}`,
  ];
  const rows = METRICS.map((each) => {
    const { pairs, bias, mae, latestDeterministic } = report.metrics[each];
    const points = [mae, latestDeterministic, stateScore(report, each)].map(formatPoints);
    return [METRIC_LABELS[each], formatCount(pairs), formatSigned(bias), ...points];
  });
  return [
    `${report.answer}\n${factLine(facts)}`,
    report.caveats.join("\n"),
    textTable(
      ["Metric", "Messages compared", "Bias", "Average gap", "Latest deterministic", "Bayesian state"],
      rows,
    ),
    report.bosses.map((boss) => `- ${bossSentence(boss)}`).join("\n"),
    worst
      ? `Worst message: ${worst.id} at ${worst.at}, ${formatSigned(worst.scores[metric].difference)} points in ${metric}.`
      : "",
  ];
}

export function addPlayerReport(parent: Command): void {
  parent
    .command("player")
    .description("one player's scores, boss thresholds and state")
    .argument("<uuid>", "the player's id", parsePlayerId)
    .option("--metric <name>", METRICS.join(", "))
    .option("--json", "print JSON")
    .action(async (id: string, options: ReportOptions) => {
      printReport(
        await withCurrentSummaries((context) => playerReport(context, id, options)),
        options.json,
        describe,
      );
    });
}
