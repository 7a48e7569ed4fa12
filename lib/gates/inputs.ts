import { z } from "zod";
import { ENTERED_CRITERIA, type EnteredId } from "@/lib/gates/entered-criteria";
import { LIMIT_FIELDS, type LimitField } from "@/lib/gates/limit-fields";
import { LIMIT_NAMES } from "@/lib/gates/limits";
import { writtenText } from "@/lib/input-fields";
import { recordOf } from "@/lib/records";

const MAX_TEXT_LENGTH = 1000;

/** A note or a reason. */
export const statementSchema = writtenText(MAX_TEXT_LENGTH).min(1, "say why, for whoever reads this later");

/** A number as typed. A percentage comes out as a fraction. */
export function typedNumber({
  min,
  max,
  whole,
  percent,
}: Omit<LimitField, "label" | "unit">): z.ZodType<number, string> {
  const error = `must be a ${whole ? "whole " : ""}number from ${min} to ${max}`;
  return z
    .string()
    .transform((text) => (percent ? text.replace(/%\s*$/, "") : text).trim())
    .pipe(z.string().regex(whole ? /^-?\d+$/ : /^-?(\d+\.?\d*|\.\d+)$/, error))
    .transform(Number)
    .pipe(z.number(error).min(min, error).max(max, error))
    .transform((value) => (percent ? Number((value / 100).toPrecision(12)) : value));
}

export const limitsInput = z.object({
  limits: z
    .object(recordOf(LIMIT_NAMES, (name) => typedNumber(LIMIT_FIELDS[name])))
    .refine(({ crisisShareLow, crisisShareHigh }) => crisisShareLow < crisisShareHigh, {
      path: ["crisisShareHigh"],
      error: "must be above the lower limit",
    }),
  /** The revision that the form showed, or 0 for the defaults. */
  basedOn: z.int(),
  reason: statementSchema,
  key: z.uuid(),
});

function valueSchemaOf(criterion: EnteredId): z.ZodType<number, string> {
  if (!("share" in ENTERED_CRITERIA[criterion])) return z.stringbool("choose yes or no").transform(Number);
  // A cost can also rise.
  return typedNumber({ min: criterion === "token_saving" ? -1000 : 0, max: 100, percent: true });
}

export const entryInput = z
  .object({
    criterion: z.enum(Object.keys(ENTERED_CRITERIA) as EnteredId[]),
    /** Null withdraws the standing entry. */
    value: z.string().nullable(),
    note: statementSchema,
    key: z.uuid(),
  })
  .transform((entry, context) => {
    const parsed = valueSchemaOf(entry.criterion).nullable().safeParse(entry.value);
    if (parsed.success) return { ...entry, value: parsed.data };
    context.addIssue({ code: "custom", path: ["value"], message: parsed.error.issues[0]!.message });
    return z.NEVER;
  });

export type LimitsInput = typeof limitsInput;
export type EntryInput = typeof entryInput;
