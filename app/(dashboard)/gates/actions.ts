"use server";

import { guardAction } from "@/app/_guards/action";
import { signingInput } from "@/lib/decisions/signing";
import { entryInput } from "@/lib/gates/inputs";
import { signGate } from "@/server/decisions/sign";
import { enterCriterion } from "@/server/gates/enter-criterion";

export const enterCriterionAction = guardAction("editor", entryInput, (input, { context, actor }) =>
  enterCriterion(context, actor, input),
);

export const signGateAction = guardAction("editor", signingInput, (input, { context, actor }) =>
  signGate(context, actor, input),
);
