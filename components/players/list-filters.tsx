import { X } from "lucide-react";
import type { ReactNode } from "react";
import { ActiveSelect } from "@/components/population/active-select";
import type { Option } from "@/components/ui/fields";
import { FilterBar } from "@/components/ui/filter-bar";
import { Link } from "@/components/ui/link";
import { ParamSelect } from "@/components/ui/param-select";
import { EXPERIENCE_BANDS } from "@/lib/game";
import { humanize } from "@/lib/labels";
import { conditionsOf, STATE_LABELS, THRESHOLD_LABELS } from "@/lib/players/conditions";
import { playersHref } from "@/lib/players/href";
import type { PlayersReport } from "@/lib/players/list";
import { dependsOnRange } from "@/lib/players/select-players";
import type { PlayerSelection } from "@/lib/players/selection";
import { GROUPS } from "@/lib/population/groups";
import { recordOf } from "@/lib/records";

const named = (values: readonly string[]): Option[] =>
  values.map((value) => ({ value, label: humanize(value) }));
const labelled = (labels: Record<string, string>): Option[] =>
  Object.entries(labels).map(([value, label]) => ({ value, label }));
const atLeast = (values: number[], unit: string): Option[] =>
  values.map((value) => ({ value: String(value), label: `${value}+ ${unit}` }));

const SELECTS: [name: keyof PlayerSelection, label: string, options: Option[]][] = [
  ["minMae", "Average gap", atLeast([2, 5, 10, 15], "points apart")],
  ["minPairs", "Pairs", atLeast([1, 10, 50, 200], "pairs")],
  ["threshold", "Threshold", labelled(THRESHOLD_LABELS)],
  ["experience", "Experience", EXPERIENCE_BANDS.map(({ id, label }) => ({ value: id, label }))],
  ["mood", "Mood", named(GROUPS.mood)],
  ["pattern", "Engagement", named(GROUPS.pattern)],
  ["tension", "Tension", labelled({ high: "High tension" })],
  ["safety", "Safety", labelled({ over: "Over the safety limit" })],
  ["state", "State", labelled(STATE_LABELS)],
];

function Conditions({ filters }: { filters: PlayerSelection }): ReactNode {
  const conditions = conditionsOf(filters);
  if (conditions.length === 0) return null;
  return (
    <ul aria-label="Filters in force" className="flex flex-wrap items-center gap-2 text-xs">
      {conditions.map(({ text, parameters }) => (
        <li key={text}>
          <Link
            href={playersHref(
              filters,
              recordOf([...parameters, "page"], () => undefined),
            )}
            aria-label={`Remove filter: ${text}`}
            className="wrap-anywhere flex min-h-6 items-center gap-1 rounded-full bg-accent-soft px-2.5 font-medium text-accent"
          >
            {text} <X size={12} className="shrink-0" />
          </Link>
        </li>
      ))}
      <li>
        <Link href="/players" className="link">
          Clear all
        </Link>
      </li>
    </ul>
  );
}

export function ListFilters({ report }: { report: PlayersReport }): ReactNode {
  const { filters, period, cohorts, previous } = report;
  const compare = dependsOnRange(filters) ? (["compare"] as const) : [];
  return (
    <div className="flex flex-col gap-2">
      <FilterBar
        show={["range", "chapter", "cohort", "metric", ...compare]}
        previous={previous?.period}
        {...{ period, cohorts }}
      >
        {(filters.chapter || filters.cohort) && (
          <ParamSelect
            name="at"
            label="Meaning of chapter and cohort"
            unset="When they wrote"
            options={labelled({ present: "At present" })}
          />
        )}
        <ActiveSelect unset="Active or not" chosen={filters.active} />
      </FilterBar>
      <search aria-label="More filters" className="flex flex-wrap gap-2">
        {SELECTS.map(([name, label, options]) => (
          <ParamSelect key={name} unset={label} {...{ name, label, options }} />
        ))}
      </search>
      <Conditions filters={filters} />
    </div>
  );
}
