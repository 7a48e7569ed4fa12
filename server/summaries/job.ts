import type { Job } from "@/server/jobs/job";

export const syncJob: Job = { name: "sync", restMs: 60_000, run: async () => {} };
