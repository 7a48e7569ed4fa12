import { AsyncLocalStorage } from "node:async_hooks";
import type { IncomingMessage, RequestListener } from "node:http";
import { type Context, serveContext } from "@/server/context";
import { callerAddress, onlyReads, whyForeign } from "@/server/http/foreign-request";
import { addSecurityHeaders } from "@/server/http/security-headers";
import { PACKAGE_ROOT } from "@/server/package-root";

/** Tells Next what the browser asked for, which a proxy may not have passed on. The origin has been checked. */
function restoreForwardedHeaders({ headers }: IncomingMessage, publicUrl: string | undefined): void {
  if (headers.origin && URL.canParse(headers.origin))
    headers["x-forwarded-host"] = new URL(headers.origin).host;
  if ([publicUrl, headers.origin].some((url) => url?.startsWith("https:")))
    headers["x-forwarded-proto"] = "https";
}

/** Next answers a broken escape in a dynamic segment with a 500. */
function hasReadablePath({ url = "" }: IncomingMessage): boolean {
  try {
    decodeURIComponent(url.replace(/\?.*/, ""));
    return true;
  } catch {
    return false;
  }
}

/** Loads the built pages into this process. `ownOrigin` is where it can reach itself. */
export async function hostPages(context: Context, ownOrigin: string): Promise<RequestListener> {
  // Set by `npm run dev`. NODE_ENV does not decide, since a user's shell may have it set for other programs.
  const dev = process.env.SHADOWBOARD_HOT_RELOAD === "1";
  Object.assign(process.env, {
    NODE_ENV: dev ? "development" : "production",
    NEXT_TELEMETRY_DISABLED: "1",
    // Next fetches the target of an action's redirect from here, as under `next start`.
    __NEXT_PRIVATE_ORIGIN: ownOrigin,
  });
  const departures = new AsyncLocalStorage<AbortSignal>();
  serveContext(context, departures);
  const { default: next } = await import("next");
  const { hostname, port } = new URL(ownOrigin);
  const app = next({ dev, dir: PACKAGE_ROOT, hostname, port: Number(port) });
  await app.prepare();
  const handle = app.getRequestHandler();

  return (request, response) => {
    const refusal = whyForeign(request, context.settings);
    if (refusal) {
      response.writeHead(403, { "content-type": "text/plain" }).end(refusal);
      return;
    }
    if (!hasReadablePath(request)) {
      response.writeHead(400, { "content-type": "text/plain" }).end("This address has a broken % escape.");
      return;
    }
    restoreForwardedHeaders(request, context.settings.publicUrl);
    request.headers["x-forwarded-for"] = callerAddress(
      request,
      request.socket.remoteAddress ?? "",
      context.settings,
    );
    // A page cannot otherwise see its own address, to come back to it after a sign-in.
    request.headers["x-requested-path"] = request.url;
    addSecurityHeaders(request, response, dev);
    const departure = new AbortController();
    // A change is carried through, whether or not its sender waits.
    if (onlyReads(request.method ?? ""))
      response.once("close", () => response.writableFinished || departure.abort());
    departures.run(departure.signal, handle, request, response);
  };
}
