import { z } from "zod";
import type { AlertCondition } from "@/lib/alerts/alert";
import { UserError } from "@/lib/errors";
import type { Measure } from "@/lib/explore/measures";
import { choice, parseFilters, type RawFilters, refuseOtherDimensions } from "@/lib/filters";
import { formatTick } from "@/lib/format";
import type { Metric } from "@/lib/game";
import type { LimitName } from "@/lib/gates/limits";
import { ordinal, reasonSchema } from "@/lib/input-fields";
import { asList } from "@/lib/phrases";
import { type DimensionFilters, describeFilters, dimensionFilters } from "@/lib/query/conditions";
import { DIMENSION_NAMES } from "@/lib/query/dimensions";
import { type Clock, resolvePeriod, type Span } from "@/lib/time/period";
import { HOUR_MS } from "@/lib/time/units";
import { timesOf, viewHref } from "@/lib/view";

export const MAX_RULES = 50;

/** The shortest first. Like a page's range, each holds its whole hours or days and the one under way. */
export const WINDOWS = {
  "2h": "this hour and the last",
  "24h": "the last 24 hours",
  "7d": "the last 7 days",
  "28d": "the last 28 days",
};
export type WindowName = keyof typeof WINDOWS;
export const WINDOW_NAMES = Object.keys(WINDOWS) as WindowName[];

export function windowAt(window: WindowName, clock: Clock): Span {
  const { start, end } = resolvePeriod({ range: window === "2h" ? "24h" : window }, clock);
  return { start: window === "2h" ? end - 2 * HOUR_MS : start, end };
}

/** The measures whose value depends on where their range ends, with the shortest window in which they have one. */
export const SHORTEST_WINDOWS: Partial<Record<string, WindowName>> = {
  premature: "24h",
  premature_rate: "24h",
  missed: "24h",
  missed_rate: "24h",
  retention_day1: "7d",
  retention_day7: "28d",
  churn: "28d",
};

export function windowsFor(measure: string): WindowName[] {
  return WINDOW_NAMES.slice(WINDOW_NAMES.indexOf(SHORTEST_WINDOWS[measure] ?? "2h"));
}

/** What an admin chooses, as the address of `/alerts/new` holds it. A share's limit is a fraction. */
export type RuleQuery = DimensionFilters & {
  measure: string;
  metric?: Metric;
  window: WindowName;
  side: "above" | "below";
  limit?: number;
  level: AlertCondition["level"];
};

/** `rollsBack` is a phase, or "any" for each one. Either must also have opted in. */
export type RuleDefinition = RuleQuery & { limit: number; rollsBack: number | "any" | null };

export type StoredRule = { id: number; definition: RuleDefinition };

/** A default rule or an admin's, ready to be checked. */
export type Rule = AlertCondition &
  Pick<RuleQuery, "metric" | "side"> & {
    measure: Measure;
    filters: DimensionFilters;
    /** It is judged on the first that holds its minimum sample. "active" is the players whose state is recent. */
    windows: (WindowName | "active")[];
    threshold: number;
    /** The setting that holds a default rule's threshold. */
    limit?: LimitName;
  };

const FIELDS = {
  measure: z.string("must be given once, such as mae, p99 or churn").trim().default("mae"),
  window: choice(WINDOW_NAMES).optional(),
  side: choice(["above", "below"]).default("above"),
  limit: z.coerce.number("must be a number").optional(),
  level: choice(["warning", "critical"]).default("warning"),
};

/** Takes a view of `/explore` too, whose range suggests the window. */
export function parseRuleQuery(raw: RawFilters): RuleQuery {
  const { measure, metric, window, side, limit, level, ...filters } = parseFilters(raw, FIELDS);
  refuseOtherDimensions(
    filters,
    DIMENSION_NAMES.filter((name) => name !== "day" && name !== "week"),
    "A rule moves with the clock, so it",
  );
  const possible = windowsFor(measure.toLowerCase());
  if (window && !possible.includes(window))
    throw new UserError(`${measure} needs a window of at least ${possible[0]}.`);
  const suggested = possible.find((name) => name === filters.range) ?? possible.find((name) => name !== "2h");
  return {
    measure,
    metric,
    ...dimensionFilters(filters),
    window: window ?? (suggested as WindowName),
    side,
    limit,
    level,
  };
}

/** Where a rule is made from a view. Its days give way to the window. */
export function newRuleHref(view: Parameters<typeof viewHref>[1]): string {
  const dropped = ["from", "to", "day", "week", "by", "explain", "compare", "signal"].map((name) => [
    name,
    undefined,
  ]);
  return viewHref("/alerts/new", view, Object.fromEntries(dropped));
}

/** The view of `/explore` that shows a rule's figure in a stretch of time, or else as it stands. */
export function evidenceHref(query: RuleQuery, span?: Span): string {
  const { measure, metric, window } = query;
  const range = span ? timesOf(span) : window === "2h" ? { range: "24h", by: "hour" } : { range: window };
  return viewHref("/explore", { measure, metric }, dimensionFilters(query), range);
}

/** With its id, names the condition of an admin's rule. */
export const RULE_PREFIX = "rule-";

export function ruleOf({ id, definition }: StoredRule, measure: Measure): Rule {
  const { metric, window, side, limit, level, rollsBack, ...rest } = definition;
  const filters = dimensionFilters(rest);
  const score = measure.scored && metric && metric !== "composite" ? ` in ${metric}` : "";
  const threshold = formatTick(measure.format, limit) + (measure.format === "ms" ? " ms" : "");
  const conditions = describeFilters(filters);
  return {
    condition: RULE_PREFIX + id,
    level,
    title: `${measure.label}${score} ${side} ${threshold} in ${WINDOWS[window]}${conditions.length > 0 ? `, where ${asList(conditions)}` : ""}`,
    href: evidenceHref(definition),
    mayRollBack: rollsBack !== null,
    phase: typeof rollsBack === "number" ? rollsBack : undefined,
    measure,
    metric,
    filters,
    side,
    windows: [window],
    threshold: limit,
  };
}

export const ruleInput = z.object({
  query: z.record(z.string(), z.union([z.string(), z.number()]).optional()),
  rollsBack: z.union([z.literal("any"), ordinal], "must be a phase").nullable(),
  /** The rule that this one is a change of. */
  replaces: ordinal.optional(),
  reason: reasonSchema,
  key: z.uuid(),
});
export type RuleInput = z.input<typeof ruleInput>;

export const ruleRemovalInput = z.object({ id: ordinal, reason: reasonSchema, key: z.uuid() });
export type RuleRemovalInput = z.input<typeof ruleRemovalInput>;
