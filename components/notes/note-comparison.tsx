import type { ReactNode } from "react";
import { ChangesPanel } from "@/components/notes/changes-panel";
import { NoteTrends } from "@/components/notes/note-trends";
import { FilterBar } from "@/components/ui/filter-bar";
import { ParamSelect } from "@/components/ui/param-select";
import { plural } from "@/lib/format";
import type { Comparison } from "@/lib/notes/comparison";
import { DEFAULT_WINDOW_DAYS, WINDOW_DAYS } from "@/lib/notes/windows";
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
  comparison: Comparison;
  filters: Filters;
}): ReactNode {
  const { from, to } = comparison.windows.whole;
  const view = { from, to, ...dimensionFilters(filters) };
  return (
    <>
      <FilterBar show={["dimensions"]} cohorts={comparison.status.cohorts}>
        <ParamSelect
          name="days"
          label="Days each side"
          unset={windowLabel(DEFAULT_WINDOW_DAYS)}
          options={WINDOWS}
        />
      </FilterBar>
      <NoteTrends trends={comparison.trends} view={view} />
      <ChangesPanel comparison={comparison} view={view} />
    </>
  );
}
