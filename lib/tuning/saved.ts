import { z } from "zod";
import { ordinal, writtenText } from "@/lib/input-fields";
import type { Period } from "@/lib/time/period";
import { type Scenario, scenarioSchema } from "@/lib/tuning/scenario";
import type { Filters } from "@/lib/view";

const MAX_NAME_LENGTH = 60;

/** Of the composite. The counts are of player-chapters, out of `playerChapters`. */
export type ScenarioFigures = Record<"mae" | "bias" | "pearson", number | null> &
  Record<"premature" | "missed" | "playerChapters", number>;

/** What a scenario came to in the view that it was saved from. */
export type Prediction = {
  filters: Filters;
  period: Period;
  before: ScenarioFigures;
  after: ScenarioFigures;
};

export type SavedScenario = {
  id: number;
  name: string;
  scenario: Scenario;
  predicted: Prediction;
  author: string;
  savedAt: string;
};

export const savingSchema = z.object({
  name: writtenText(MAX_NAME_LENGTH).min(1, "give it a name"),
  scenario: scenarioSchema,
  filters: z.record(z.string(), z.unknown()),
  idempotencyKey: z.uuid(),
});
export const scenarioRemovalSchema = z.object({ id: ordinal });

export type Saving = z.output<typeof savingSchema>;

export const MOST_COMPARED = 4;

/** The ids of the saved scenarios to compare, with commas between them. */
export const AGAINST_FIELD = z
  .string("must be given once")
  .transform((text): unknown[] => text.split(","))
  .pipe(z.array(ordinal).max(MOST_COMPARED, `takes at most ${MOST_COMPARED} scenarios`))
  .optional();

export type ComparedScenario = Pick<SavedScenario, "id" | "name"> & { figures: ScenarioFigures };
