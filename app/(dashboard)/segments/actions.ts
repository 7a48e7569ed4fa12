"use server";

import { guardAction } from "@/app/_guards/action";
import { deletionSchema, segmentSchema } from "@/lib/segments/inputs";
import { removeSegment, saveSegment } from "@/server/segments/segments";

export const saveSegmentAction = guardAction("editor", segmentSchema, (input, { context, actor }) =>
  saveSegment(context, actor, input),
);

export const deleteSegmentAction = guardAction("editor", deletionSchema, (input, { context, actor }) =>
  removeSegment(context, actor, input),
);
