import { lowerFirst } from "@/lib/phrases";
import { DIMENSION_NAMES, DIMENSIONS, type DimensionName, readValue } from "@/lib/query/dimensions";

/** Keeps what has one of these values, or when `negated`, none of them. */
export type Condition = { dimension: DimensionName; values: string[]; negated: boolean };

/** Conditions as an address holds them, such as `{ chapter: 3, mood: "not:anxious,guarded" }`. */
export type DimensionFilters = Partial<Record<DimensionName, string | number>> & {
  /** "off" brings back what people have excluded. */
  exclusions?: "off";
};

const NOT = "not:";

/** A backslash lets a value hold a comma, or begin with "not:". */
export function readCondition(dimension: DimensionName, text: string): Condition {
  const negated = text.startsWith(NOT);
  const listed = text.slice(negated ? NOT.length : 0).match(/(\\[\s\S]?|[^,\\])+/g) ?? [];
  return { dimension, negated, values: listed.map((value) => value.replace(/\\([\s\S])/g, "$1")) };
}

export function writeCondition({ values, negated = false }: { values: string[]; negated?: boolean }): string {
  return (negated ? NOT : "") + values.map((value) => value.replace(/[,\\]|^not:/g, "\\$&")).join(",");
}

/** The filter that keeps just this value. */
export function only(value: string): string {
  return writeCondition({ values: [value] });
}

export function conditionsOf(filters: DimensionFilters): Condition[] {
  return DIMENSION_NAMES.flatMap((name) =>
    filters[name] === undefined ? [] : readCondition(name, String(filters[name])),
  );
}

/** Those of an address that the server has accepted. A parameter that is given several times lists all its values. */
export function conditionsIn(query: Pick<URLSearchParams, "getAll">): Condition[] {
  return DIMENSION_NAMES.flatMap((dimension) => {
    const parts = query.getAll(dimension).map((text) => readCondition(dimension, text));
    const values = parts.flatMap((part) =>
      part.values.flatMap((text) => readValue(DIMENSIONS[dimension], text) ?? []),
    );
    return values.length === 0 ? [] : { dimension, values: [...new Set(values)], negated: parts[0]!.negated };
  });
}

/** Leaves out the range, the metric and whatever else does not choose among a range's messages. */
export function dimensionFilters(filters: DimensionFilters): DimensionFilters {
  const names = [...DIMENSION_NAMES, "exclusions" as const].filter((name) => filters[name] !== undefined);
  return Object.fromEntries(names.map((name) => [name, filters[name]]));
}

export function admits({ values, negated }: Condition, value: string | number): boolean {
  return values.includes(String(value)) !== negated;
}

/** The value that the filters narrow a dimension to, if that is just one. */
export function soleValue(filters: DimensionFilters, name: DimensionName): string | undefined {
  const { values, negated } = readCondition(name, String(filters[name] ?? ""));
  return values.length === 1 && !negated ? values[0] : undefined;
}

const EITHER = new Intl.ListFormat("en-GB", { type: "disjunction" });

/** Such as "Mood is not Anxious or Guarded". */
export function describeCondition({ dimension, values, negated }: Condition): string {
  const { label, show } = DIMENSIONS[dimension];
  return `${label} is ${negated ? "not " : ""}${EITHER.format(values.map(show))}`;
}

/** Each condition as it reads inside a sentence. */
export function describeFilters(filters: DimensionFilters): string[] {
  return conditionsOf(filters).map((condition) => lowerFirst(describeCondition(condition)));
}
