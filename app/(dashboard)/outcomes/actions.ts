"use server";

import { guardAction } from "@/app/_guards/action";
import { newOutcomeSchema, removeOutcomeSchema } from "@/lib/rollouts/outcome-inputs";
import { addOutcome, removeOutcome } from "@/server/rollouts/outcomes";

export const addOutcomeAction = guardAction("editor", newOutcomeSchema, (outcome, { context, actor }) =>
  addOutcome(context, actor, outcome),
);

export const removeOutcomeAction = guardAction("editor", removeOutcomeSchema, (removal, { context, actor }) =>
  removeOutcome(context, actor, removal),
);
