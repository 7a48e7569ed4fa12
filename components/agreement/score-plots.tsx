import type { ComponentProps, ReactNode } from "react";
import { LIMITS_OF_AGREEMENT } from "@/components/agreement/figures";
import { DensityGrid } from "@/components/charts/density-grid";
import { Histogram } from "@/components/charts/histogram";
import type { Guide } from "@/components/charts/types";
import { Panel } from "@/components/ui/panel";
import type { AgreementReport, Grid } from "@/lib/agreement/report";
import { METRIC_COLORS } from "@/lib/colors";
import { formatSigned } from "@/lib/format";
import { type MessageSelection, messagesHref } from "@/lib/messages/selection";

type Props = { report: AgreementReport };
type GridProps = Pick<
  ComponentProps<typeof DensityGrid>,
  "cells" | "cellSize" | "color" | "countLabel" | "format" | "link"
>;

const DIFFERENCE = "Bayesian minus deterministic, in points";

function noPairs({ metrics, metric }: AgreementReport): string | false {
  return metrics[metric].pairs === 0 && `No message in this view has both ${metric} scores.`;
}

/** `params` names the two parameters of `selection` that each cell fills in. */
function gridProps(
  { filters, metric }: AgreementReport,
  grid: Grid,
  selection: MessageSelection,
  params: [string, string],
): GridProps {
  return {
    cells: grid.cells,
    cellSize: [grid.xWidth, grid.yWidth],
    color: METRIC_COLORS[metric],
    countLabel: "Messages",
    format: "points",
    link: { href: messagesHref(filters, selection), params },
  };
}

export function DensityPanel({ report }: Props): ReactNode {
  const title = "Score against score";
  return (
    <Panel
      title={title}
      summary="On the dashed line the scorers agree. Above it the Bayesian score is higher."
      definition="Each cell holds the messages with those two scores. The stronger its colour, the more there are."
      empty={noPairs(report)}
    >
      <DensityGrid
        label={title}
        xLabel="Deterministic score"
        yLabel="Bayesian score"
        identity
        {...gridProps(report, report.density, { show: "scores", deterministic: 0, bayesian: 0 }, [
          "deterministic",
          "bayesian",
        ])}
      />
    </Panel>
  );
}

export function BlandAltmanPanel({ report }: Props): ReactNode {
  const title = "Difference by score level";
  const { bias, limits } = report.metrics[report.metric];
  const guide = (name: string, value?: number | null): Guide[] =>
    typeof value === "number" ? [{ value, label: `${name} ${formatSigned(value)}` }] : [];
  return (
    <Panel
      title={title}
      summary="A level band means that the gap is the same for low and high scores."
      definition={`A Bland–Altman plot. ${LIMITS_OF_AGREEMENT}`}
      empty={noPairs(report)}
    >
      <DensityGrid
        label={title}
        xLabel="Mean of the two scores"
        yLabel={DIFFERENCE}
        yFormat="signed"
        limits={[
          ...guide("Upper limit", limits?.[1]),
          ...guide("Bias", bias),
          ...guide("Lower limit", limits?.[0]),
        ]}
        {...gridProps(report, report.blandAltman, { show: "difference", difference: 0, mean: 0 }, [
          "mean",
          "difference",
        ])}
      />
    </Panel>
  );
}

export function DifferencesPanel({ report }: Props): ReactNode {
  const title = "Size of the differences";
  const bins = report.histogram
    .filter(({ pairs }) => pairs > 0)
    .map(({ from, to, pairs }) => ({
      from,
      to,
      count: pairs,
      href: messagesHref(report.filters, { show: "difference", difference: from }),
    }));
  return (
    <Panel
      title={title}
      summary="A narrow peak at zero is close agreement."
      definition="Messages by their difference, in bins of one point. Even a bin with one message is drawn."
      empty={noPairs(report)}
    >
      <Histogram
        label={title}
        bins={bins}
        format="signed"
        xLabel={DIFFERENCE}
        countLabel="Messages"
        color={METRIC_COLORS[report.metric]}
        guides={[{ value: 0, label: "" }]}
      />
    </Panel>
  );
}
