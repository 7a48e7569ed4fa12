import { z } from "zod";
import { reasonSchema, writtenText } from "@/lib/input-fields";

export const LONGEST_SILENCE_HOURS = 28 * 24;

/** A silenced condition still fires and recovers, but tells the webhook nothing new and rolls nothing back. */
export type Silence = { id: number; condition: string; until: Date; reason: string; author: string };

export const silenceInput = z.object({
  condition: writtenText(200),
  /** Zero ends the silence. */
  hours: z.coerce
    .number("must be a number")
    .min(0, "cannot be negative")
    .max(LONGEST_SILENCE_HOURS, "is at most 28 days"),
  /** The silence that the form showed. */
  basedOn: z.int().nullable(),
  reason: reasonSchema,
  key: z.uuid(),
});
export type SilenceInput = z.input<typeof silenceInput>;
