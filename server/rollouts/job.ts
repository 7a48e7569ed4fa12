import type { Job } from "@/server/jobs/job";

export const enrolmentJob: Job = { name: "enrolment", restMs: 60_000, run: async () => {} };
