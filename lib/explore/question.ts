import { z } from "zod";
import { UserError } from "@/lib/errors";
import { choice, parseFilters, type RawFilters } from "@/lib/filters";
import { conditionsOf } from "@/lib/query/conditions";
import { DIMENSION_NAMES, DIMENSIONS, type DimensionName } from "@/lib/query/dimensions";
import type { Filters } from "@/lib/view";

const MOST_DIMENSIONS = 2;

/** `by` is as an address holds it, such as "mood,chapter". */
export type ExploreQuery = Filters & { measure: string; by?: string; explain?: "true" };

/** Given several times, or once with a comma. */
const dimensions = z.unknown().transform((given, context) => {
  const typed = [given]
    .flat()
    .join()
    .toLowerCase()
    .split(",")
    .map((text) => text.trim())
    .filter(Boolean);
  const names = [...new Set(typed)].map((text) =>
    DIMENSION_NAMES.find((name) => name.toLowerCase() === text),
  );
  const refuse = (message: string): void => context.addIssue({ code: "custom", message });
  if (names.includes(undefined)) refuse(`must be one of ${DIMENSION_NAMES.join(", ")}`);
  if (names.length > MOST_DIMENSIONS) refuse(`takes at most ${MOST_DIMENSIONS} dimensions`);
  return names.join() || undefined;
});

export const EXPLORE_FIELDS = {
  measure: z.string("must be given once, such as mae, p99 or churn").trim(),
  by: dimensions.optional(),
  explain: z.preprocess(String, choice(["true"])).optional(),
};

export function dimensionsIn({ by }: Pick<ExploreQuery, "by">): DimensionName[] {
  return (by?.split(",") ?? []) as DimensionName[];
}

/** No filter could open "in this segment, but not in that one", so no row may count it. */
export function canSplit(filters: Filters, name: DimensionName): boolean {
  const isNegated = conditionsOf(filters).some((each) => each.dimension === name && each.negated);
  return !(DIMENSIONS[name].overlaps && isNegated);
}

export function parseExploreQuery(raw: RawFilters): ExploreQuery {
  const query = parseFilters(raw, EXPLORE_FIELDS);
  const refused = dimensionsIn(query).find((name) => !canSplit(query, name));
  if (refused)
    throw new UserError(`A split by ${refused} cannot go with a filter that leaves a ${refused} out.`);
  return query;
}
