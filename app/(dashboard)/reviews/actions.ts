"use server";

import { guardAction } from "@/app/_guards/action";
import { ratingSchema } from "@/lib/reviews/inputs";
import { rateCase } from "@/server/reviews/rate-case";

export const rateCaseAction = guardAction("editor", ratingSchema, (input, { context, actor }) =>
  rateCase(context, actor, input),
);
