import { once } from "node:events";
import type { RequestListener } from "node:http";
import pLimit from "p-limit";

/** Enough to keep the thread busy while some wait for the database. More would only hold more memory. */
const AT_ONCE = 3;
/** After this long a request stops counting, so that a download or a slow query holds nobody up. */
const TURN_MS = 300;

const UNPACED = /^\/(_next\/static\/|api\/health$)/;

/** Starts a burst of requests a few at a time, in the order in which they came. */
export function paced(listener: RequestListener): { listener: RequestListener; isBusy: () => boolean } {
  const limit = pLimit(AT_ONCE);
  const inTurns: RequestListener = (request, response): void => {
    if (UNPACED.test(request.url ?? "")) listener(request, response);
    else
      void limit(async () => {
        if (request.socket.destroyed) return;
        listener(request, response);
        await once(response, "close", { signal: AbortSignal.timeout(TURN_MS) }).catch(() => {});
      });
  };
  return { listener: inTurns, isBusy: (): boolean => limit.activeCount > 0 };
}
