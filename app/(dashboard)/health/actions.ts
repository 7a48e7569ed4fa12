"use server";

import { z } from "zod";
import { guardAction } from "@/app/_guards/action";
import { startScan } from "@/server/health/scan";

export const scanAction = guardAction("editor", z.null(), (_, { context }) => startScan(context));
