"use client";

import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { ParamSelect } from "@/components/ui/param-select";
import { type Days, RangePicker } from "@/components/ui/range-picker";
import { useViewParams } from "@/components/ui/use-view-params";
import { CHAPTERS, STATE_METRICS } from "@/lib/game";
import { chapterLabel, METRIC_LABELS } from "@/lib/labels";
import { formatDay, formatPeriod } from "@/lib/time/format";

const CHAPTER_OPTIONS = CHAPTERS.map((chapter) => ({
  value: String(chapter),
  label: `Chapter ${chapterLabel(chapter)}`,
}));
const METRIC_OPTIONS = STATE_METRICS.map((metric) => ({ value: metric, label: METRIC_LABELS[metric] }));

type Props = {
  show: ("range" | "chapter" | "cohort" | "metric" | "compare")[];
  period?: Days & { endsAtNewestData?: boolean };
  /** The period compared with, while there is one. */
  previous?: Days;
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

export function FilterBar({ show, period, previous, cohorts = [], children }: Props): ReactNode {
  return (
    <>
      <search aria-label="Filters" className="flex flex-wrap items-center gap-2">
        {show.includes("range") && <RangePicker period={period} />}
        {show.includes("chapter") && (
          <ParamSelect name="chapter" label="Chapter" unset="All chapters" options={CHAPTER_OPTIONS} />
        )}
        {show.includes("cohort") && (
          <ParamSelect
            name="cohort"
            label="Cohort"
            unset="All cohorts"
            options={cohorts.map((cohort) => ({ value: cohort, label: cohort }))}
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
        {show.includes("compare") && <CompareToggle previous={previous} />}
      </search>
      {period?.endsAtNewestData && (
        <Notice tone="warn">
          Nothing has been logged since {formatDay(period.to)}, so the range ends there.
        </Notice>
      )}
    </>
  );
}
