import type { Command } from "commander";
import { findingLines, printsFilteredReport, repeatsLine } from "@/cli/filtered-report";
import { textTable } from "@/cli/output";
import type { AgreementReport, MetricAgreement } from "@/lib/agreement/report";
import {
  type FormatName,
  formatAs,
  formatCount,
  formatInterval,
  formatPoints,
  formatSigned,
} from "@/lib/format";
import { METRICS } from "@/lib/game";
import { chapterLabel, METRIC_LABELS } from "@/lib/labels";
import type { FigureName } from "@/lib/stats/pair-figures";
import { agreementReport } from "@/server/agreement/report";

function figure(name: FigureName, format: FormatName): (agreement: MetricAgreement) => string {
  return (agreement) =>
    agreement[name] === null ? `${agreement.reasons[name]}` : formatAs(format, agreement[name]);
}

function interval(name: FigureName, format: FormatName): (agreement: MetricAgreement) => string {
  return ({ intervals, reasons }) => reasons[name] ?? formatInterval(intervals[name], format);
}

const ROWS: [string, (agreement: MetricAgreement) => string][] = [
  ["Messages compared", ({ pairs }: MetricAgreement): string => formatCount(pairs)],
  ["Left out", ({ excluded }: MetricAgreement): string => formatCount(excluded)],
  ["Bias", figure("bias", "signed")],
  ["  95% interval", interval("bias", "signed")],
  ["Average gap", figure("mae", "points")],
  ["  95% interval", interval("mae", "points")],
  ["RMSE", figure("rmse", "points")],
  ["Limits of agreement", ({ limits }: MetricAgreement): string => formatInterval(limits, "signed")],
  ["Pearson r", figure("pearson", "ratio")],
  ["  95% interval", interval("pearson", "ratio")],
  ["Concordance", figure("concordance", "ratio")],
  ["Within 5", figure("within5", "share")],
  ["Within 10", figure("within10", "share")],
];

function describe({
  messages,
  repeats,
  metrics,
  thresholds,
  findings,
  byChapter,
  divergentPlayers,
}: AgreementReport): string[] {
  if (messages === 0) return [];
  const metricNames = METRICS.map((metric) => METRIC_LABELS[metric]);
  const worst = divergentPlayers.players.slice(0, 5);
  return [
    textTable(
      ["", ...metricNames],
      ROWS.map(([label, cell]) => [label, ...METRICS.map((metric) => cell(metrics[metric]))]),
    ),
    repeatsLine(repeats),
    `Boss thresholds: ${formatCount(thresholds.premature)} premature and ${formatCount(thresholds.missed)} missed, of ${formatCount(thresholds.playerChapters)} player-chapters.`,
    findingLines(findings),
    textTable(
      ["Bias by chapter", ...metricNames],
      byChapter.map((row) => [
        chapterLabel(row.chapter),
        ...METRICS.map((metric) => formatSigned(row.metrics[metric].bias.value)),
      ]),
    ),
    worst.length > 0
      ? textTable(
          ["Most divergent players", "Messages compared", "Average gap"],
          worst.map(({ userId, pairs, mae }) => [userId, formatCount(pairs), formatPoints(mae)]),
        )
      : "",
  ];
}

export function addAgreementReport(report: Command): void {
  printsFilteredReport(
    report.command("agreement").description("how far the two scorers agree"),
    agreementReport,
    describe,
  );
}
