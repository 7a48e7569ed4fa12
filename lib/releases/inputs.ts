import { z } from "zod";
import { MAX_STATEMENT_LENGTH, ordinal, writtenText } from "@/lib/input-fields";
import { FIRST_RELEASE, MAX_RELEASE_NAME_LENGTH } from "@/lib/releases/release";
import { wallTimeSchema } from "@/lib/time/wall-time";

export const MAX_RELEASES = 200;

const releaseName = writtenText(MAX_RELEASE_NAME_LENGTH).min(1, "give it a name");

export const newReleaseSchema = z.object({
  name: releaseName.refine(
    (name) => name.toLowerCase() !== FIRST_RELEASE,
    `“${FIRST_RELEASE}” already stands for everything before the first release`,
  ),
  /** Left out, it is now. */
  at: wallTimeSchema.optional(),
  description: writtenText(MAX_STATEMENT_LENGTH),
  scenarioId: ordinal.optional(),
  idempotencyKey: z.uuid(),
});

export type NewRelease = z.output<typeof newReleaseSchema>;

/** The two releases to compare. By default, the newest that has begun and the one before it. */
export const RELEASE_FIELDS = { before: releaseName.optional(), after: releaseName.optional() };
