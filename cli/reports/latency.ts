import type { Command } from "commander";
import { findingLines, printsFilteredReport, repeatsLine } from "@/cli/filtered-report";
import { textTable } from "@/cli/output";
import { formatCount, formatMs, plural } from "@/lib/format";
import { chapterLabel } from "@/lib/labels";
import type { LatencyReport, Percentiles } from "@/lib/latency/report";
import { latencyReport } from "@/server/latency/report";

function row(label: string, { count, p50, p90, p99, max }: Percentiles): string[] {
  return [label, formatCount(count), ...[p50, p90, p99, max].map(formatMs)];
}

function describe(report: LatencyReport): string[] {
  const rows = [
    row("All", report),
    ...report.byChapter.map((chapter) => row(chapterLabel(chapter.chapter), chapter)),
  ];
  return [
    report.count > 0 ? textTable(["Chapter", "Messages", "p50", "p90", "p99", "Maximum"], rows) : "",
    report.excluded > 0 ? `Left out: ${plural(report.excluded, "message")} without a usable latency.` : "",
    repeatsLine(report.repeats),
    findingLines(report.findings),
  ];
}

export function addLatencyReport(report: Command): void {
  printsFilteredReport(
    report.command("latency").description("how long the Bayesian step takes"),
    latencyReport,
    describe,
  );
}
