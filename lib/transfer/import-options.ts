import { IANAZone } from "luxon";
import { z } from "zod";
import { choice } from "@/lib/filters";
import { reasonSchema } from "@/lib/input-fields";
import { CONVENTIONS } from "@/lib/transfer/conventions";
import { IMPORTABLES } from "@/lib/transfer/tables";

/** The same for the command and the upload. */
export const importOptionsSchema = z.object({
  table: choice(IMPORTABLES),
  dryRun: z.union([z.boolean(), z.stringbool()]).optional(),
  /** The `outcomeCounts` of the dry run that the person saw. */
  previewed: z.string().optional(),
  reason: reasonSchema.optional(),
  dateOrder: choice(CONVENTIONS.dateOrder).optional(),
  decimalMark: choice(CONVENTIONS.decimalMark).optional(),
  repeatedHour: choice(CONVENTIONS.repeatedHour).optional(),
  timeZone: z
    .string()
    .refine(IANAZone.isValidZone, "must be a zone such as UTC or America/New_York")
    .optional(),
});

export type ImportOptions = z.output<typeof importOptionsSchema>;
