import { DateTime } from "luxon";
import { z } from "zod";
import { UserError } from "@/lib/errors";
import { METRICS, type Metric } from "@/lib/game";
import { parseInput } from "@/lib/parse-input";
import { asList } from "@/lib/phrases";
import { conditionsOf, readCondition, writeCondition } from "@/lib/query/conditions";
import {
  DIMENSION_NAMES,
  DIMENSIONS,
  type DimensionName,
  describeValues,
  readValue,
} from "@/lib/query/dimensions";
import { recordOf } from "@/lib/records";
import { DAY_MS } from "@/lib/time/units";
import { type Filters, MAX_RANGE_DAYS, RANGES } from "@/lib/view";

const MAX_FILTER_VALUES = 400;

/** One of `values`, in any letter case. */
export function choice<const Value extends string>(values: readonly Value[]): z.ZodType<Value> {
  const error = `must be one of ${values.join(", ")}`;
  return z
    .string(error)
    .trim()
    .toLowerCase()
    .pipe(z.enum(values, error))
    .meta({ enum: [...values] });
}

const NO_MOMENT = "must be a day such as 2026-03-08, or a time such as 2026-03-08T14:30Z";

const moment = z
  .string(NO_MOMENT)
  // In an address, the plus of an offset arrives as a space.
  .overwrite((text) => text.replace(/(T[\d:.]+) (?=\d\d)/, "$1+"))
  .refine((text) => /^\d{4}-\d\d-\d\d(T|$)/.test(text) && DateTime.fromISO(text).isValid, NO_MOMENT)
  .refine((text) => text >= "1969-12-30" && text < "9999", "must lie between the years 1970 and 9998");

/** A parameter that is given several times lists all its values. One number stays a number. */
function dimensionField(name: DimensionName): z.ZodType<string | number> {
  const dimension = DIMENSIONS[name];
  return z.unknown().transform((given, context) => {
    const refuse = (message: string): never => {
      context.addIssue({ code: "custom", message });
      return z.NEVER;
    };
    const parts = [given].flat().map((text) => readCondition(name, String(text)));
    const [{ negated } = { negated: false }] = parts;
    if (parts.some((part) => part.negated !== negated))
      return refuse("cannot both keep and leave out values");
    const typed = parts.flatMap((part) => part.values);
    if (typed.length > MAX_FILTER_VALUES) return refuse(`takes at most ${MAX_FILTER_VALUES} values`);
    const values = typed.flatMap((text) => readValue(dimension, text) ?? []);
    if (values.length === 0 || values.length < typed.length)
      return refuse(`must be ${describeValues(dimension)}`);
    const text = writeCondition({ values: [...new Set(values)], negated });
    return dimension.kind === "number" && /^\d+$/.test(text) ? Number(text) : text;
  });
}

export const FILTER_FIELDS = {
  range: choice(RANGES).optional(),
  from: moment.optional(),
  to: moment.optional(),
  ...recordOf(DIMENSION_NAMES, (name) =>
    dimensionField(name)
      .meta({
        type: "string",
        description: `Takes ${describeValues(DIMENSIONS[name])}. Commas separate values, and not: in front keeps the others.`,
      })
      .optional(),
  ),
  exclusions: choice(["off"]).optional(),
  metric: choice<Metric>(METRICS).optional(),
  compare: choice(["previous"]).optional(),
};

/** Times are put in order once the time zone is known. */
function checkDays({ range, from, to }: Filters, context: z.RefinementCtx): void {
  const refuse = (message: string): void => context.addIssue({ code: "custom", message });
  if (range && (from || to)) refuse("Give either range, or from and to, not both");
  if (!from || !to || `${from}${to}`.includes("T")) return;
  if (from > to) refuse(`from (${from}) is after to (${to})`);
  if (Date.parse(to) - Date.parse(from) >= MAX_RANGE_DAYS * DAY_MS) {
    refuse(`A range holds at most ${MAX_RANGE_DAYS} days`);
  }
}

const filtersSchema = z.object(FILTER_FIELDS).superRefine(checkDays);

/** URL search parameters, or a command's options. */
export type RawFilters = Record<string, unknown>;

/** Reads the shared filters, and a view's `extra` ones, the same way from a URL and from a command. */
export function parseFilters<Extra extends z.ZodRawShape = Record<never, never>>(
  raw: RawFilters,
  extra?: Extra,
): Filters & z.output<z.ZodObject<Extra>> {
  const given = Object.fromEntries(
    Object.entries(raw).filter(([, value]) => value !== "" && value !== undefined),
  );
  return { ...parseInput(filtersSchema, given), ...parseInput(z.object(extra ?? ({} as Extra)), given) };
}

/** A filter that a view cannot apply is refused, never ignored. `subject` begins the message. */
export function refuseOtherDimensions(filters: Filters, applied: DimensionName[], subject: string): void {
  const others = conditionsOf(filters).flatMap(({ dimension }) =>
    applied.includes(dimension) ? [] : dimension,
  );
  if (others.length > 0) throw new UserError(`${subject} cannot be filtered by ${asList(others)}.`);
}

/** For a view of the whole project, which takes no period either. */
export function refuseFilters(raw: RawFilters, subject: string): void {
  const given = Object.keys(parseFilters(raw));
  if (given.length > 0) throw new UserError(`${subject} cannot be filtered by ${asList(given)}.`);
}
