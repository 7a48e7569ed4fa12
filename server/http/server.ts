import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { UserError } from "@/lib/errors";
import { HOUR_MS } from "@/lib/time/units";

/** Room for an import of several gigabytes over a slow line. */
const UPLOAD_TIMEOUT_MS = HOUR_MS;
/** Longer than the 60 s for which load balancers keep an idle connection, so that they never reuse a closed one. */
const KEEP_ALIVE_MS = 65_000;
const DRAIN_MS = 5_000;
const IDLE_SWEEP_MS = 50;

export type HttpServer = {
  /** Such as `http://0.0.0.0:3000`. */
  url: URL;
  serve: (listener: RequestListener) => void;
  /** Lets the requests under way finish, for a few seconds at most. */
  close: () => Promise<void>;
};

const stillStarting: RequestListener = (_request, response): void => {
  response.writeHead(503, { "content-type": "text/plain", "retry-after": "2", refresh: "2" });
  response.end("Shadowboard is starting.\n");
};

export type Address = { host: string; port: number };

function explain({ code, message }: NodeJS.ErrnoException, { host, port }: Address): string {
  if (code === "EADDRINUSE")
    return `Port ${port} is already in use. Stop what uses it, or choose another with --port or PORT.`;
  if (code === "EACCES") return `This user may not listen on port ${port}. Choose one above 1023.`;
  return `Cannot listen on ${host} (${message}). Give --host an address of this machine.`;
}

/** Returns the address that was bound. */
async function listen(server: Server, wanted: Address): Promise<URL> {
  await once(server.listen(wanted), "listening").catch((error) => {
    throw new UserError(explain(error, wanted));
  });
  const { address, port } = server.address() as AddressInfo;
  return new URL(`http://${isIPv6(address) ? `[${address}]` : address}:${port}`);
}

/** A browser cannot open "every address", but it can open this machine's. */
export function browsableOrigin(bound: URL): string {
  return bound.origin.replace(/\/\/(0\.0\.0\.0|\[::\])/, "//127.0.0.1");
}

/** Takes the port before any slow work, and answers 503 until `serve` is called. */
export async function startHttpServer(address: Address): Promise<HttpServer> {
  let answer = stillStarting;
  const server = createServer(
    { requestTimeout: UPLOAD_TIMEOUT_MS, keepAliveTimeout: KEEP_ALIVE_MS },
    (request, response) => answer(request, response),
  );
  return {
    url: await listen(server, address),
    serve: (listener: RequestListener): void => {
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
