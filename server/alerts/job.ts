import { checkAlerts } from "@/server/alerts/check";
import { deliverAlerts } from "@/server/alerts/deliver";
import type { Context } from "@/server/context";
import type { Job } from "@/server/jobs/job";

async function run(context: Context, signal: AbortSignal): Promise<void> {
  try {
    await checkAlerts(context);
  } finally {
    await deliverAlerts(context, signal);
  }
}

export const alertsJob: Job = { name: "alerts", restMs: 10_000, run };
