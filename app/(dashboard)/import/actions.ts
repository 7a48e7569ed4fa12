"use server";

import { z } from "zod";
import { guardAction } from "@/app/_guards/action";
import { leaveDemo } from "@/server/demo/leave-demo";

export const leaveDemoAction = guardAction("admin", z.object({}), (_, { context, actor }) =>
  leaveDemo(context, actor),
);
