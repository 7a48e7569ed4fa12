import type { ReactNode } from "react";
import { ChangesPanel } from "@/components/comparison/changes-panel";
import { ComparisonTrends } from "@/components/comparison/comparison-trends";
import { FilterBar } from "@/components/ui/filter-bar";
import { ParamSelect } from "@/components/ui/param-select";
import { plural } from "@/lib/format";
import { DEFAULT_WINDOW_DAYS, type NoteReport, WINDOW_DAYS } from "@/lib/notes/windows";
import { dimensionFilters } from "@/lib/query/conditions";
import type { Filters } from "@/lib/view";

function windowLabel(days: number): string {
  return `${plural(days, "day")} each side`;
}

const WINDOWS = WINDOW_DAYS.filter((days) => days !== DEFAULT_WINDOW_DAYS).map((days) => ({
  value: String(days),
  label: windowLabel(days),
}));

export function NoteComparison({
  comparison,
  filters,
}: {
  comparison: NoteReport;
  filters: Filters;
}): ReactNode {
  const { from, to } = comparison.windows.whole;
  const view = { from, to, ...dimensionFilters(filters) };
  return (
    <>
      <FilterBar show={["dimensions"]} period={comparison.windows.whole} cohorts={comparison.status.cohorts}>
        <ParamSelect
          name="days"
          label="Days each side"
          unset={windowLabel(DEFAULT_WINDOW_DAYS)}
          options={WINDOWS}
        />
      </FilterBar>
      <ComparisonTrends trends={comparison.trends} view={view} />
      <ChangesPanel comparison={comparison} view={view} />
    </>
  );
}
