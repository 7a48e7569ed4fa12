import type { Job } from "@/server/jobs/job";

export const alertsJob: Job = { name: "alerts", restMs: 60_000, run: async () => {} };
