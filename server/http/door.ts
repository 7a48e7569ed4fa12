import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import { HOUR_MS } from "@/lib/time/units";
import { type Address, listen } from "@/server/http/listen";

/** Room for an import of several gigabytes over a slow line. */
const UPLOAD_TIMEOUT_MS = HOUR_MS;
/** Longer than the 60 s for which load balancers keep an idle connection, so that they never reuse a closed one. */
const KEEP_ALIVE_MS = 65_000;
const DRAIN_MS = 5_000;
const IDLE_SWEEP_MS = 50;

export type Door = {
  /** Such as `http://0.0.0.0:3000`. */
  url: URL;
  admit: (listener: RequestListener) => void;
  /** Lets the requests under way finish, for a few seconds at most. */
  close: () => Promise<void>;
};

const stillStarting: RequestListener = (_request, response): void => {
  response.writeHead(503, { "content-type": "text/plain", "retry-after": "2", refresh: "2" });
  response.end("Shadowboard is starting.\n");
};

/** Takes the port before any slow work, and answers 503 until `admit` is called. */
export async function openDoor(address: Address): Promise<Door> {
  let answer = stillStarting;
  const server = createServer(
    { requestTimeout: UPLOAD_TIMEOUT_MS, keepAliveTimeout: KEEP_ALIVE_MS },
    (request, response) => answer(request, response),
  );
  return {
    url: await listen(server, address),
    admit: (listener: RequestListener): void => {
      answer = listener;
    },
    close: async (): Promise<void> => {
      const sweep = setInterval(() => server.closeIdleConnections(), IDLE_SWEEP_MS);
      const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
      await once(server.close(), "close");
      clearInterval(sweep);
      clearTimeout(deadline);
    },
  };
}
