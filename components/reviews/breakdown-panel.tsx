import type { ReactNode } from "react";
import { Panel } from "@/components/ui/panel";
import { type Column, Table } from "@/components/ui/table";
import { formatInterval } from "@/lib/format";
import { chapterLabel, METRIC_LABELS } from "@/lib/labels";
import type { Preferences } from "@/lib/reviews/preference";
import { countedHref } from "@/lib/reviews/queue";
import type { SampleName } from "@/lib/reviews/samples";
import { LEANINGS } from "@/lib/reviews/score";
import { LEANING_LABELS, SAMPLE_LABELS } from "@/lib/reviews/wording";

type Row = Preferences["byChapterAndMetric"][number];

function columnsOf(sample: SampleName): Column<Row>[] {
  return [
    { header: "Chapter", value: ({ chapter }) => chapterLabel(chapter) },
    { header: "Metric", value: ({ metric }) => METRIC_LABELS[metric] },
    {
      header: "Favoured",
      value: ({ favoured }) => (favoured ? LEANING_LABELS[favoured] : "Neither clearly"),
    },
    {
      header: "Cases",
      format: "count",
      value: ({ cases }) => cases,
      href: ({ chapter, metric }) => countedHref(sample, { chapter, metric }),
    },
    ...LEANINGS.map(
      (leaning): Column<Row> => ({
        header: LEANING_LABELS[leaning],
        format: "count",
        value: ({ players }) => players[leaning],
      }),
    ),
    { header: "Mean score", format: "number", value: ({ meanScore }) => meanScore },
    { header: "Bayesian share", format: "share", value: ({ bayesianShare }) => bayesianShare.value },
    {
      header: "Likely",
      align: "right",
      cell: ({ bayesianShare }) => formatInterval(bayesianShare.interval, "share"),
    },
    { header: "Low", csvOnly: true, value: ({ bayesianShare }) => bayesianShare.interval?.[0] },
    { header: "High", csvOnly: true, value: ({ bayesianShare }) => bayesianShare.interval?.[1] },
  ];
}

export function BreakdownPanel({
  sample,
  preferences,
}: {
  sample: SampleName;
  preferences: Preferences;
}): ReactNode {
  const title = `${SAMPLE_LABELS[sample]} by chapter and metric`;
  return (
    preferences.cases > 0 && (
      <Panel title={title} flush>
        <Table label={title} columns={columnsOf(sample)} rows={preferences.byChapterAndMetric} />
      </Panel>
    )
  );
}
