"use server";

import { guardAction } from "@/app/_guards/action";
import { confirmedScheduleSchema, scheduleDecisionSchema, scheduleSchema } from "@/lib/schedules/inputs";
import { approveStep, cancelSchedule, previewSchedule, setSchedule } from "@/server/schedules/change";

export const previewScheduleAction = guardAction("editor", scheduleSchema, (proposed, { context }) =>
  previewSchedule(context, proposed),
);

export const setScheduleAction = guardAction("editor", confirmedScheduleSchema, (input, { context, actor }) =>
  setSchedule(context, actor, input),
);

export const approveStepAction = guardAction("editor", scheduleDecisionSchema, (input, { context, actor }) =>
  approveStep(context, actor, input),
);

export const cancelScheduleAction = guardAction(
  "editor",
  scheduleDecisionSchema,
  (input, { context, actor }) => cancelSchedule(context, actor, input),
);
