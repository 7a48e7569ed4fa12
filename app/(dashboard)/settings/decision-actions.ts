"use server";

import { z } from "zod";
import { guardAction } from "@/app/_guards/action";
import { webhookInput } from "@/lib/alerts/webhook";
import { limitsInput } from "@/lib/gates/inputs";
import { weeklyPostInput } from "@/lib/status/weekly-post";
import { sendTestMessage, setWebhook } from "@/server/alerts/webhook";
import { reviseLimits } from "@/server/gates/revise-limits";
import { setWeeklyPost } from "@/server/status/weekly-post";

export const reviseLimitsAction = guardAction("admin", limitsInput, (input, { context, actor }) =>
  reviseLimits(context, actor, input),
);

export const setWebhookAction = guardAction("admin", webhookInput, ({ url }, { context, actor }) =>
  setWebhook(context, actor, url),
);

export const testWebhookAction = guardAction("admin", z.object({}), (_, { context }) =>
  sendTestMessage(context),
);

export const setWeeklyPostAction = guardAction("admin", weeklyPostInput, (input, { context, actor }) =>
  setWeeklyPost(context, actor, input),
);
