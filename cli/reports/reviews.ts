import type { Command } from "commander";
import { printReport, SIMULATED, textTable } from "@/cli/output";
import { withCurrentSummaries } from "@/cli/with-context";
import { formatCount, formatInterval, formatNumber, formatShare } from "@/lib/format";
import { chapterLabel, METRIC_LABELS } from "@/lib/labels";
import type { Preference } from "@/lib/reviews/preference";
import type { ReviewsReport } from "@/lib/reviews/report";
import { SAMPLES } from "@/lib/reviews/samples";
import { SAMPLE_LABELS } from "@/lib/reviews/wording";
import { currentReviewsReport } from "@/server/reviews/read-reviews";

function row(label: string, { cases, meanScore, bayesianShare: { value, interval } }: Preference): string[] {
  return [
    label,
    formatCount(cases),
    formatNumber(meanScore),
    formatShare(value),
    formatInterval(interval, "share"),
  ];
}

function describe({ answer, simulated, samples }: ReviewsReport): string[] {
  const tables = SAMPLES.filter((name) => samples[name].cases > 0).map((name) =>
    textTable(
      [SAMPLE_LABELS[name], "Cases", "Mean score", "Bayesian share", "95% interval"],
      [
        row("All", samples[name]),
        ...samples[name].byChapter.map((group) => row(`Chapter ${chapterLabel(group.chapter)}`, group)),
        ...samples[name].byMetric.map((group) => row(METRIC_LABELS[group.metric], group)),
      ],
    ),
  );
  return [simulated ? `${answer}\n${SIMULATED}` : answer, ...tables];
}

export function addReviewsReport(report: Command): void {
  report
    .command("reviews")
    .description("which scorer the reviewers favour")
    .option("--json", "print JSON")
    .action(async ({ json }: { json?: boolean }) =>
      printReport(await withCurrentSummaries(currentReviewsReport), json, describe),
    );
}
