"use server";

import { guardAction } from "@/app/_guards/action";
import { removalInput } from "@/lib/signals/report";
import { removeSignals } from "@/server/signals/remove";

export const removeSignalsAction = guardAction("admin", removalInput, (input, { context, actor }) =>
  removeSignals(context, actor, input),
);
