"use server";

import { guardAction } from "@/app/_guards/action";
import { confirmedStepSchema, planSchema, stepSchema } from "@/lib/rollouts/lifecycle/inputs";
import { planFor } from "@/server/rollouts/planner";
import { previewStep, takeStep } from "@/server/rollouts/steps";

export const previewStepAction = guardAction("editor", stepSchema, (step, { context }) =>
  previewStep(context, step),
);

export const takeStepAction = guardAction("editor", confirmedStepSchema, (step, { context, actor }) =>
  takeStep(context, actor, step),
);

export const planAction = guardAction("editor", planSchema, (design, { context }) =>
  planFor(context, design),
);
