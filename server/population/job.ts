import type { Job } from "@/server/jobs/job";

export const snapshotJob: Job = { name: "snapshot", restMs: 60_000, run: async () => {} };
