"use client";

import { X } from "lucide-react";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { ExclusionNotice } from "@/components/ui/exclusion-notice";
import { FilterDialog } from "@/components/ui/filter-dialog";
import { Notice } from "@/components/ui/notice";
import { ParamSelect } from "@/components/ui/param-select";
import { RangePicker } from "@/components/ui/range-picker";
import { useViewParams } from "@/components/ui/use-view-params";
import { CHAPTERS, STATE_METRICS } from "@/lib/game";
import { chapterLabel, METRIC_LABELS } from "@/lib/labels";
import { conditionsIn, describeCondition, only, writeCondition } from "@/lib/query/conditions";
import { DIMENSION_NAMES } from "@/lib/query/dimensions";
import { recordOf } from "@/lib/records";
import type { Days } from "@/lib/time/format";
import { formatDay, formatPeriod } from "@/lib/time/format";
import type { Span } from "@/lib/time/period";

const CHAPTER_OPTIONS = CHAPTERS.map((chapter) => ({
  value: String(chapter),
  label: `Chapter ${chapterLabel(chapter)}`,
}));
const METRIC_OPTIONS = STATE_METRICS.map((metric) => ({ value: metric, label: METRIC_LABELS[metric] }));

/** A filter in force, in words, and the parameters that set it. */
type Chip = { text: string; parameters: string[] };

type Props = {
  /** "dimensions" is every dimension, with the chapter and the cohort at hand. */
  show: ("range" | "dimensions" | "chapter" | "cohort" | "metric" | "compare")[];
  /** Those of the page's own filters. */
  chips?: Chip[];
  period?: Days & Span & { endsAtNewestData?: boolean };
  /** The period compared with, while there is one. */
  previous?: Days & Span;
  cohorts?: readonly string[];
  /** The page's own filters. */
  children?: ReactNode;
};

function CompareToggle({ previous }: Pick<Props, "previous">): ReactNode {
  const [{ compare }, setParams] = useViewParams(["compare"]);
  return (
    <label className="flex min-h-8 cursor-pointer items-center gap-2 px-1 text-muted has-checked:text-ink">
      <input
        type="checkbox"
        className="size-3.5 accent-accent"
        checked={Boolean(compare)}
        onChange={({ target }) => setParams({ compare: target.checked ? "previous" : null })}
      />
      Compare with previous period
      {previous && <span className="text-muted normal-nums">{formatPeriod(previous)}</span>}
    </label>
  );
}

function Chips({ chips }: { chips: Chip[] }): ReactNode {
  const all = chips.flatMap(({ parameters }) => parameters);
  const [, setParams] = useViewParams(all);
  const remove = (parameters: string[]): void => setParams(recordOf(parameters, () => null));
  return (
    <ul aria-label="Filters in force" className="flex basis-full flex-wrap items-center gap-2 text-xs">
      {chips.map(({ text, parameters }) => (
        <li key={text}>
          <button
            type="button"
            onClick={() => remove(parameters)}
            aria-label={`Remove filter: ${text}`}
            className="wrap-anywhere flex min-h-6 items-center gap-1 rounded-full bg-accent-soft px-2.5 text-left font-medium text-accent"
          >
            {text} <X size={12} className="shrink-0" />
          </button>
        </li>
      ))}
      <li>
        <button type="button" className="link" onClick={() => remove(all)}>
          Clear all
        </button>
      </li>
    </ul>
  );
}

export function FilterBar({ show, period, previous, cohorts = [], chips = [], children }: Props): ReactNode {
  const [query, [, setParams]] = [useSearchParams(), useViewParams(DIMENSION_NAMES)];
  const hasAll = show.includes("dimensions");
  const conditions = hasAll ? conditionsIn(query) : [];
  const inForce = [
    ...conditions.map((condition) => ({
      text: describeCondition(condition),
      parameters: [condition.dimension],
    })),
    ...chips,
  ];
  return (
    <>
      <search aria-label="Filters" className="flex flex-wrap items-center gap-2">
        {show.includes("range") && <RangePicker period={period} />}
        {(hasAll || show.includes("chapter")) && (
          <ParamSelect
            name="chapter"
            label="Chapter"
            unset="All chapters"
            other="Some chapters"
            options={CHAPTER_OPTIONS}
          />
        )}
        {(hasAll || show.includes("cohort")) && (
          <ParamSelect
            name="cohort"
            label="Cohort"
            unset="All cohorts"
            other="Some cohorts"
            options={cohorts.map((cohort) => ({ value: only(cohort), label: cohort }))}
          />
        )}
        {show.includes("metric") && (
          <ParamSelect
            name="metric"
            label="Metric"
            unset={METRIC_LABELS.composite}
            options={METRIC_OPTIONS}
          />
        )}
        {children}
        {hasAll && (
          <FilterDialog
            {...{ conditions, cohorts }}
            onApply={(condition) =>
              setParams({
                [condition.dimension]: condition.values.length > 0 ? writeCondition(condition) : null,
              })
            }
          />
        )}
        {show.includes("compare") && <CompareToggle previous={previous} />}
        {inForce.length > 0 && <Chips chips={inForce} />}
      </search>
      {hasAll && <ExclusionNotice spans={period && (previous ? [period, previous] : [period])} />}
      {period?.endsAtNewestData && (
        <Notice tone="warn">
          Nothing has been logged since {formatDay(period.to)}, so the range ends there.
        </Notice>
      )}
    </>
  );
}
