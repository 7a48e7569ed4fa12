"use server";

import { guardAction } from "@/app/_guards/action";
import { savingSchema, scenarioRemovalSchema } from "@/lib/tuning/saved";
import { removeScenario, saveScenario } from "@/server/tuning/saved-scenarios";

export const saveScenarioAction = guardAction("editor", savingSchema, (input, { context, actor }) =>
  saveScenario(context, actor, input),
);

export const removeScenarioAction = guardAction(
  "editor",
  scenarioRemovalSchema,
  ({ id }, { context, actor }) => removeScenario(context, actor, id),
);
