import type { ReactNode } from "react";
import { OptionalLink } from "@/components/ui/link";
import { Panel } from "@/components/ui/panel";
import { type Column, Table } from "@/components/ui/table";
import { COVERAGE_LEVELS, type Coverage } from "@/lib/findings/finding";
import { formatInterval, formatShare, formatTick } from "@/lib/format";
import { STATE_METRICS, type StateMetric } from "@/lib/game";
import { METRIC_LABELS } from "@/lib/labels";
import { playersHref } from "@/lib/players/href";
import type { Filters } from "@/lib/view";

export function CoveragePanel({ coverage, filters }: { coverage: Coverage; filters: Filters }): ReactNode {
  const playersInside = (metric: StateMetric, level: number): string | undefined =>
    coverage[metric].players > 0
      ? playersHref(filters, { at: "present", compare: undefined, metric, inside: Math.round(level * 100) })
      : undefined;
  const levels = COVERAGE_LEVELS.map(
    (level, index): Column<StateMetric> => ({
      header: `${formatTick("share", level)} sure`,
      format: "share",
      value: (metric) => coverage[metric].levels[index]?.covered.value,
      cell: (metric): ReactNode => {
        const { value, interval = null, reason } = coverage[metric].levels[index]?.covered ?? {};
        return (
          <>
            <OptionalLink href={playersInside(metric, level)}>{formatShare(value)}</OptionalLink>
            <small>{reason ?? formatInterval(interval, "share")}</small>
          </>
        );
      },
    }),
  );
  return (
    <Panel
      id="coverage"
      title="Is the Bayesian scorer as sure as it should be?"
      explore={{ measure: "concentration", by: "experience" }}
      summary="When it is 90% sure of a range, the deterministic score should lie there for 90% of players."
      definition="Posterior coverage: the share of active players whose latest deterministic score lies in their posterior's central 50%, 80% and 90% interval. Lower than the column says is overconfident, and higher is underconfident."
      empty={
        STATE_METRICS.every((metric) => coverage[metric].players === 0) &&
        "No active player has both a state and a deterministic score."
      }
      flush
    >
      <Table<StateMetric>
        label="Posterior coverage"
        rows={STATE_METRICS}
        columns={[
          { header: "Metric", value: (metric) => METRIC_LABELS[metric] },
          {
            header: "Players",
            format: "count",
            value: (metric) => coverage[metric].players,
            href: (metric) => playersInside(metric, 1),
          },
          ...levels,
        ]}
      />
    </Panel>
  );
}
