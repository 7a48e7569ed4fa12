"use server";

import { z } from "zod";
import { guardAction } from "@/app/_guards/action";
import { confirmationSchema } from "@/lib/erasure/vanishing";
import { confirmVanishing } from "@/server/erasure/follow-deletions";
import { startScan } from "@/server/health/scan";

export const scanAction = guardAction("editor", z.null(), (_, { context }) => startScan(context));

export const confirmVanishingAction = guardAction("admin", confirmationSchema, (input, { context, actor }) =>
  confirmVanishing(context, input, actor.name),
);
