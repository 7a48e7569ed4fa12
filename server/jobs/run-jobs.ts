import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Context } from "@/server/context";
import type { Job } from "@/server/jobs/job";

async function repeat(job: Job, context: Context, signal: AbortSignal): Promise<void> {
  let lastFailure: string | undefined;
  while (!signal.aborted) {
    try {
      await job.run(context, signal);
      if (lastFailure) context.log.info({ job: job.name }, "job recovered");
      lastFailure = undefined;
    } catch (error) {
      const failure = error instanceof Error ? error.message : String(error);
      if (failure !== lastFailure && !signal.aborted)
        context.log.error({ job: job.name, failure }, "job failed");
      lastFailure = failure;
    }
    await sleep(job.restMs, undefined, { signal }).catch(() => {});
  }
}

/** Runs each job over and over. Resolves once `signal` has aborted and the runs under way have ended. */
export async function runJobs(jobs: Job[], context: Context, signal: AbortSignal): Promise<void> {
  // Every resting job listens for the end.
  setMaxListeners(0, signal);
  await Promise.all(jobs.map((job) => repeat(job, context, signal)));
}
