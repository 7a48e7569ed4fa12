import { setImmediate } from "node:timers/promises";
import type { Steps } from "@/lib/steps";

/** How long background work may hold the thread that also serves the pages. */
const TURN_MS = 3;

/** Runs a long computation to its end, and lets other work in at its pauses. */
export async function inSteps<Result>(steps: Steps<Result>): Promise<Result> {
  for (let turnEnd = performance.now() + TURN_MS; ; ) {
    const step = steps.next();
    if (step.done) return step.value;
    if (performance.now() < turnEnd) continue;
    await setImmediate();
    turnEnd = performance.now() + TURN_MS;
  }
}
