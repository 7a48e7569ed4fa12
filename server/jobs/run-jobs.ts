import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { type Context, shared } from "@/server/context";
import type { Job } from "@/server/jobs/job";

type Runs = { underWay: Set<Promise<void>>; pause?: Promise<unknown> };

function runsOf(context: Context): Runs {
  return shared(context, "job runs", () => ({ underWay: new Set() }));
}

async function runOnce(job: Job, context: Context, signal: AbortSignal): Promise<void> {
  const runs = runsOf(context);
  while (runs.pause) await runs.pause;
  const run = job.run(context, signal);
  runs.underWay.add(run);
  await run.finally(() => runs.underWay.delete(run));
}

/** Does `work` once this process's runs have ended, and lets none begin until it has. */
export async function withJobsPaused(context: Context, work: () => Promise<void>): Promise<void> {
  const runs = runsOf(context);
  while (runs.pause) await runs.pause;
  const done = Promise.allSettled(runs.underWay).then(work);
  runs.pause = Promise.allSettled([done]).then(() => {
    runs.pause = undefined;
  });
  await done;
}

async function repeat(job: Job, context: Context, signal: AbortSignal): Promise<void> {
  let lastFailure: string | undefined;
  while (!signal.aborted) {
    try {
      await runOnce(job, context, signal);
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
