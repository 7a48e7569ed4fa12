import { z } from "zod";
import { CHAPTERS, type Chapter, MAX_COHORT_LENGTH, METRICS, type Metric } from "@/lib/game";
import { parseInput } from "@/lib/parse-input";
import { DAY_MS } from "@/lib/time/units";
import { type Filters, MAX_RANGE_DAYS, RANGES } from "@/lib/view";

/** One of `values`, in any letter case. */
export function choice<const Value extends string>(values: readonly Value[]): z.ZodType<Value> {
  const error = `must be one of ${values.join(", ")}`;
  return z.string(error).trim().toLowerCase().pipe(z.enum(values, error));
}

const day = z.iso
  .date("must be a day such as 2026-03-08")
  .refine((text) => text >= "1970" && text < "9999", "must lie between the years 1970 and 9998");

const filterFields = {
  range: choice(RANGES).optional(),
  from: day.optional(),
  to: day.optional(),
  chapter: choice(CHAPTERS.map(String))
    .transform((text) => Number(text) as Chapter)
    .optional(),
  cohort: z
    .string("must be given once")
    .refine((text) => [...text].length <= MAX_COHORT_LENGTH, `has at most ${MAX_COHORT_LENGTH} characters`)
    .refine((text) => !text.includes("\0"), "cannot hold a NUL character")
    .optional(),
  metric: choice<Metric>(METRICS).optional(),
  compare: choice(["previous"]).optional(),
};

function checkDays({ range, from, to }: Filters, context: z.RefinementCtx): void {
  const refuse = (message: string): void => context.addIssue({ code: "custom", message });
  if (range && (from || to)) refuse("Give either range, or from and to, not both");
  if (!from || !to) return;
  if (from > to) refuse(`from (${from}) is after to (${to})`);
  if (Date.parse(to) - Date.parse(from) >= MAX_RANGE_DAYS * DAY_MS) {
    refuse(`A range holds at most ${MAX_RANGE_DAYS} days`);
  }
}

/** URL search parameters, or a command's options. */
export type RawFilters = Record<string, unknown>;

/** Reads the shared filters, and a view's `extra` ones, the same way from a URL and from a command. */
export function parseFilters<Extra extends z.ZodRawShape = Record<never, never>>(
  raw: RawFilters,
  extra?: Extra,
): Filters & z.output<z.ZodObject<Extra>> {
  const given = Object.fromEntries(Object.entries(raw).filter(([, value]) => value !== ""));
  const filters = parseInput(z.object(filterFields).superRefine(checkDays), given);
  return { ...filters, ...parseInput(z.object(extra ?? ({} as Extra)), given) };
}
