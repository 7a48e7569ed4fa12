import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import type { Steps } from "@/lib/steps";

/** How long a computation may hold the thread that also serves the pages. */
const TURN_MS = 2;
/** A page needs the thread once for each query, so merely taking turns with it would hold it up to the end. */
const REST_MS = 15;

/** Runs a long computation to its end. It lets other work in at its pauses, and rests while it `givesWay`. */
export async function inSteps<Result>(steps: Steps<Result>, givesWay?: () => boolean): Promise<Result> {
  for (let turnEnd = performance.now() + TURN_MS; ; ) {
    const step = steps.next();
    if (step.done) return step.value;
    if (performance.now() < turnEnd) continue;
    await (givesWay?.() ? sleep(REST_MS) : setImmediate());
    turnEnd = performance.now() + TURN_MS;
  }
}
