import { ABSENT, formatBeside, formatTick, plural } from "@/lib/format";
import type { Criterion, GateReport } from "@/lib/gates/report";
import { asList } from "@/lib/phrases";
import { conditionsOf, describeFilters, soleValue } from "@/lib/query/conditions";
import { formatPeriod } from "@/lib/time/format";
import type { Limit } from "@/lib/verdict";
import type { Filters } from "@/lib/view";

const SIDES: Record<Limit["side"], string> = {
  above: "above",
  below: "below",
  atLeast: "at least",
  atMost: "at most",
};

function withUnit(text: string, unit: string | undefined): string {
  return unit ? `${text} ${unit}` : text;
}

export function criterionName({ label, cohort }: Criterion): string {
  return cohort === undefined ? label : `${label} (${cohort})`;
}

export function valueText({
  value,
  format,
  unit,
  limits = [],
}: Pick<Criterion, "value" | "format" | "unit"> & Partial<Criterion>): string {
  if (value === null) return ABSENT;
  if (format === "yesNo") return value === 1 ? "Yes" : "No";
  return withUnit(
    formatBeside(
      format,
      value,
      limits.map((limit) => limit.value),
    ),
    unit,
  );
}

export function intervalText({ interval, format, limits }: Criterion): string {
  if (format === "yesNo" || !interval) return ABSENT;
  const marks = limits.map(({ value }) => value);
  return interval.map((end) => formatBeside(format, end, marks)).join(" to ");
}

/** Such as "below 5 points" or "5% to 15%". */
export function limitText({ limits, format, unit }: Pick<Criterion, "limits" | "format" | "unit">): string {
  if (format === "yesNo") return "yes";
  const values = limits.map(({ value }) => formatTick(format, value)).join(" to ");
  const isNone = limits[0]?.side === "atMost" && format === "count" && limits[0].value === 0;
  const side = limits.length === 1 && !isNone ? `${SIDES[limits[0]!.side]} ` : "";
  return withUnit(side + values, format === "shareChange" ? "pts" : unit);
}

/** What a gate was measured on, in a sentence. */
export function coverageText(
  { gate, filters, coverage }: Pick<GateReport, "gate" | "filters" | "coverage">,
  { timeZone, simulated }: { timeZone: string; simulated: boolean },
): string {
  if (!coverage) return `It will be measured on the rollout of phase ${gate}.`;
  const conditions = describeFilters(filters);
  const subject = coverage.cohorts
    ? `the whole rollout of phase ${gate}${filters.cohort ? `, judging ${soleValue(filters, "cohort")} only` : ""}`
    : conditions.length > 0
      ? `messages whose ${asList(conditions)}`
      : "all chapters and all cohorts";
  const players = plural(coverage.players, simulated ? "simulated player" : "player");
  return `Measured on ${subject}: ${plural(coverage.messages, "message")} from ${players}, ${formatPeriod(coverage)} (${timeZone}).`;
}

/** Gates 2 to 4 judge whole arms, so most filters do not apply to them. */
export function notAppliedText(
  { gate, filters }: Pick<GateReport, "gate" | "filters">,
  asked: Filters,
): string {
  const others = conditionsOf(asked).filter(({ dimension }) => filters[dimension] === undefined);
  const names = asList(others.map(({ dimension }) => dimension));
  return others.length === 0 ? "" : `Gate ${gate} judges whole arms, so it is not filtered by ${names}.`;
}
