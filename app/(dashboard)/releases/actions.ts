"use server";

import { guardAction } from "@/app/_guards/action";
import { withdrawalSchema } from "@/lib/input-fields";
import { newReleaseSchema } from "@/lib/releases/inputs";
import { addRelease, withdrawRelease } from "@/server/releases/write-releases";

export const addReleaseAction = guardAction("editor", newReleaseSchema, (input, { context, actor }) =>
  addRelease(context, actor, input),
);

export const withdrawReleaseAction = guardAction("editor", withdrawalSchema, (input, { context, actor }) =>
  withdrawRelease(context, actor, input),
);
