import type { Job } from "@/server/jobs/job";

export const demoJob: Job = { name: "demo", restMs: 60_000, run: async () => {} };
