import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { Panel } from "@/components/ui/panel";
import { Table } from "@/components/ui/table";
import type { Driver, ExploreReport } from "@/lib/explore/report";
import { formatAs } from "@/lib/format";
import { DIMENSIONS } from "@/lib/query/dimensions";
import { viewHref } from "@/lib/view";

const TITLE = "What explains this?";
const DEFINITION =
  "Each dimension is tried alone, and the test allows for how many were. The spread is the standard deviation between its groups, less what chance accounts for. Going together is not causing, and two dimensions can tell the same story.";

export function ExplanationPanel({
  report: { explanation, measure, filters },
}: {
  report: ExploreReport;
}): ReactNode {
  if (measure.total) {
    const button = measure.rate && (
      <ButtonLink href={viewHref("/explore", filters, { measure: measure.rate })}>
        Compare rates instead
      </ButtonLink>
    );
    return <Panel title={TITLE} summary="A total mostly follows the size of each group." actions={button} />;
  }
  if (!explanation) {
    const button = (
      <ButtonLink href={viewHref("/explore", filters, { explain: true })} scroll={false}>
        Try every dimension
      </ButtonLink>
    );
    return (
      <Panel
        title={TITLE}
        summary="Ranks the dimensions that this measure clearly varies with."
        actions={button}
      />
    );
  }
  const spreadFormat = measure.format === "signed" ? "number" : measure.format;
  return (
    <Panel title={TITLE} summary={explanation.answer} definition={DEFINITION} flush>
      <Table<Driver>
        label="Dimensions"
        rows={explanation.drivers}
        columns={[
          {
            header: "Dimension",
            value: ({ dimension }) => DIMENSIONS[dimension].label,
            href: ({ href }) => href,
          },
          {
            header: "Spread",
            format: spreadFormat,
            value: ({ spread, p }) => (p === null ? null : spread),
            cell: ({ spread, matters }) => formatAs(spreadFormat, matters ? spread : null),
          },
          {
            header: "Finding",
            value: ({ finding }) => finding,
            cell: ({ finding, matters }) => (
              <p className={`min-w-64 whitespace-normal ${matters ? "" : "text-muted"}`}>{finding}</p>
            ),
          },
          { header: "p", csvOnly: true, value: ({ p }) => p },
        ]}
      />
    </Panel>
  );
}
