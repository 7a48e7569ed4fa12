import type { ReactNode } from "react";
import { FIGURE_WORDING } from "@/components/agreement/figures";
import { type HeatCell, HeatTable } from "@/components/charts/heat-table";
import { Panel } from "@/components/ui/panel";
import type { AgreementReport, Breakdown } from "@/lib/agreement/report";
import { formatInterval, plural } from "@/lib/format";
import { METRICS, type Metric } from "@/lib/game";
import { chapterLabel, experienceLabel, METRIC_LABELS } from "@/lib/labels";
import { messagesHref } from "@/lib/messages/selection";

type Row = { label: string; metrics: Breakdown; href: (metric: Metric) => string };

/** A bias of this many points gets the strongest shade. */
const STRONG_LEAN = 6;

function cellOf({ metrics, href }: Row, metric: Metric): HeatCell {
  const { pairs, bias } = metrics[metric];
  const likely = bias.interval ? `95% interval ${formatInterval(bias.interval, "signed")}` : bias.reason;
  return { value: bias.value, href: href(metric), note: `${plural(pairs, "message")}; ${likely}` };
}

function LeanPanel({
  title,
  summary,
  corner,
  by,
  rows,
}: {
  title: string;
  summary: string;
  corner: string;
  by: "chapter" | "experience";
  rows: Row[];
}): ReactNode {
  return (
    <Panel
      {...{ title, summary }}
      explore={{ measure: "bias", by }}
      definition={FIGURE_WORDING.bias.definition}
      empty={rows.length === 0 && "No message in this view has both scores."}
    >
      <HeatTable
        label={title}
        corner={corner}
        format="signed"
        scale="diverging"
        fullAt={STRONG_LEAN}
        columns={METRICS.map((metric) => METRIC_LABELS[metric])}
        rows={rows.map((row) => ({ label: row.label, cells: METRICS.map((metric) => cellOf(row, metric)) }))}
      />
    </Panel>
  );
}

export function BiasPanels({
  report: { filters, byChapter, byExperience },
}: {
  report: AgreementReport;
}): ReactNode {
  const chapters = byChapter.map(
    ({ chapter, metrics }): Row => ({
      label: chapterLabel(chapter),
      metrics,
      href: (metric) => messagesHref({ ...filters, chapter, metric }, { show: "pairs" }),
    }),
  );
  const experiences = byExperience.map(
    ({ experience, metrics }): Row => ({
      label: experienceLabel(experience),
      metrics,
      href: (metric) => messagesHref({ ...filters, metric, experience }, { show: "pairs" }),
    }),
  );
  return (
    <>
      <LeanPanel
        title="Bias by chapter"
        summary="Points by which the Bayesian scorer runs high (+) or low (−)."
        corner="Chapter"
        by="chapter"
        rows={chapters}
      />
      <LeanPanel
        title="Bias by experience"
        summary="The same, by how many messages the player had sent."
        corner="Messages sent"
        by="experience"
        rows={experiences}
      />
    </>
  );
}
