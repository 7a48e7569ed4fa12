"use server";

import { guardAction } from "@/app/_guards/action";
import { newExclusionSchema } from "@/lib/exclusions/inputs";
import { withdrawalSchema } from "@/lib/input-fields";
import { addExclusion, withdrawExclusion } from "@/server/exclusions/write-exclusions";

export const addExclusionAction = guardAction("editor", newExclusionSchema, (input, { context, actor }) =>
  addExclusion(context, actor, input),
);

export const withdrawExclusionAction = guardAction("editor", withdrawalSchema, (input, { context, actor }) =>
  withdrawExclusion(context, actor, input),
);
