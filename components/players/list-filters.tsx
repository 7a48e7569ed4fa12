import type { ReactNode } from "react";
import { ActiveSelect } from "@/components/population/active-select";
import type { Option } from "@/components/ui/fields";
import { FilterBar } from "@/components/ui/filter-bar";
import { ParamSelect } from "@/components/ui/param-select";
import { chipsOf, STATE_LABELS, THRESHOLD_LABELS } from "@/lib/players/conditions";
import type { PlayersReport } from "@/lib/players/list";
import { dependsOnRange, type PlayerSelection } from "@/lib/players/selection";

const labelled = (labels: Record<string, string>): Option[] =>
  Object.entries(labels).map(([value, label]) => ({ value, label }));
const atLeast = (values: number[], unit: string): Option[] =>
  values.map((value) => ({ value: String(value), label: `${value}+ ${unit}` }));

const SELECTS: [name: keyof PlayerSelection, label: string, options: Option[]][] = [
  ["minMae", "Average gap", atLeast([2, 5, 10, 15], "points apart")],
  ["minPairs", "Messages compared", atLeast([1, 10, 50, 200], "messages")],
  ["threshold", "Threshold", labelled(THRESHOLD_LABELS)],
  ["state", "State", labelled(STATE_LABELS)],
];

export function ListFilters({ report }: { report: PlayersReport }): ReactNode {
  const { filters, period, cohorts, previous } = report;
  const compare = dependsOnRange(filters) ? (["compare"] as const) : [];
  return (
    <FilterBar
      show={["range", "dimensions", "metric", ...compare]}
      previous={previous?.period}
      chips={chipsOf(filters)}
      {...{ period, cohorts }}
    >
      {(filters.chapter ?? filters.cohort) !== undefined && (
        <ParamSelect
          name="at"
          label="Meaning of chapter and cohort"
          unset="When they wrote"
          options={labelled({ present: "At present" })}
        />
      )}
      <ActiveSelect unset="Active or not" chosen={filters.active} />
      {SELECTS.map(([name, label, options]) => (
        <ParamSelect key={name} unset={label} {...{ name, label, options }} />
      ))}
    </FilterBar>
  );
}
