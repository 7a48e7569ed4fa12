"use server";

import { guardAction } from "@/app/_guards/action";
import { newViewSchema, viewRemovalSchema } from "@/lib/explore/saved-view";
import { removeView, saveView } from "@/server/explore/saved-views";

export const saveViewAction = guardAction("editor", newViewSchema, (input, { context, actor }) =>
  saveView(context, actor, input),
);

export const removeViewAction = guardAction("editor", viewRemovalSchema, ({ id }, { context, actor }) =>
  removeView(context, actor, id),
);
