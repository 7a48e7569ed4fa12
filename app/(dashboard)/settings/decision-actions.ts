"use server";

import { z } from "zod";
import { guardAction } from "@/app/_guards/action";
import { webhookInput } from "@/lib/alerts/webhook";
import { limitsInput } from "@/lib/gates/inputs";
import { sendTestMessage, setWebhook } from "@/server/alerts/webhook";
import { reviseLimits } from "@/server/gates/revise-limits";

export const reviseLimitsAction = guardAction("admin", limitsInput, (input, { context, actor }) =>
  reviseLimits(context, actor, input),
);

export const setWebhookAction = guardAction("admin", webhookInput, ({ url }, { context, actor }) =>
  setWebhook(context, actor, url),
);

export const testWebhookAction = guardAction("admin", z.object({}), (_, { context }) =>
  sendTestMessage(context),
);
