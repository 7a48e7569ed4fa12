import { type Condition, conditionsOf, type DimensionFilters } from "@/lib/query/conditions";
import { countedUntil, type Span } from "@/lib/time/period";

/** The messages that a question is about. What people have excluded is left out, unless `withExcluded`. */
export type View = { span: Span; conditions: Condition[]; withExcluded?: boolean };

/** Every time that the log's summaries can hold. */
export const ALL_TIME: Span = { start: Date.parse("1969-12-30Z"), end: Date.parse("9999-01-02Z") };

export const WHOLE_LOG: View = { span: ALL_TIME, conditions: [] };

/** For what describes the log itself, such as its gaps, rather than the game. */
export const EVERY_ROW: View = { ...WHOLE_LOG, withExcluded: true };

/** Rows stamped in the future are in no view until their time comes. */
export function viewOf({ start, end }: Span, filters: DimensionFilters, now: number): View {
  return {
    span: { start, end: Math.min(end, countedUntil(now)) },
    conditions: conditionsOf(filters),
    withExcluded: filters.exclusions === "off",
  };
}

export function narrowed(view: View, ...conditions: Condition[]): View {
  return { ...view, conditions: [...view.conditions, ...conditions] };
}

/** The part of a view that lies in `span`. */
export function during(view: View, { start, end }: Span): View {
  return { ...view, span: { start: Math.max(start, view.span.start), end: Math.min(end, view.span.end) } };
}
