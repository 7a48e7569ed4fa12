import type { ReactNode } from "react";
import { TimeChart } from "@/components/charts/time-chart";
import { Panel, PanelGrid } from "@/components/ui/panel";
import { cohortColor, SCORER_COLORS } from "@/lib/colors";
import { formatTick } from "@/lib/format";
import type { GateChart } from "@/lib/gates/report";

/** A signed record's charts are `fixed`: dragging on them sets no range. */
export function GateCharts({ charts, fixed }: { charts: GateChart[]; fixed?: boolean }): ReactNode {
  if (charts.length === 0) return null;
  return (
    <PanelGrid>
      {charts.map(({ title, yLabel, format, points, series, limit }) => (
        <Panel
          key={title}
          title={title}
          empty={
            series.every(({ values }) => values.every((value) => value === null)) && "Nothing was logged."
          }
        >
          <TimeChart
            {...{ points, yLabel, format }}
            label={title}
            height={fixed ? 160 : 220}
            drag={fixed || series.some(({ cohort }) => cohort) ? "none" : "range"}
            series={series.map(({ label, cohort, values }) => ({
              label,
              values,
              color: cohort ? cohortColor(cohort) : SCORER_COLORS.bayesian,
            }))}
            limits={limit === null ? [] : [{ value: limit, label: `Limit ${formatTick(format, limit)}` }]}
          />
        </Panel>
      ))}
    </PanelGrid>
  );
}
