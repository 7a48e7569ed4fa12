import { z } from "zod";
import { ENTERED_CRITERIA, type EnteredId } from "@/lib/gates/entered-criteria";
import { LIMIT_FIELDS } from "@/lib/gates/limit-fields";
import { LIMIT_NAMES } from "@/lib/gates/limits";
import { statementSchema, typedNumber } from "@/lib/input-fields";
import { recordOf } from "@/lib/records";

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
    /** The standing value that the form showed. */
    basedOn: z.number().nullable(),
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
