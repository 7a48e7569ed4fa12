"use server";

import { guardAction } from "@/app/_guards/action";
import { ruleInput, ruleRemovalInput } from "@/lib/alerts/rule";
import { silenceInput } from "@/lib/alerts/silence";
import { removeRule, saveRule, silenceCondition } from "@/server/alerts/change-rules";

export const saveRuleAction = guardAction("admin", ruleInput, (input, { context, actor }) =>
  saveRule(context, actor, input),
);

export const removeRuleAction = guardAction("admin", ruleRemovalInput, (input, { context, actor }) =>
  removeRule(context, actor, input),
);

export const silenceAction = guardAction("admin", silenceInput, (input, { context, actor }) =>
  silenceCondition(context, actor, input),
);
