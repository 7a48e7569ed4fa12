import type { IncomingMessage } from "node:http";
import { isLoopback, isPrivateHost } from "@/lib/access/hosts";
import type { Settings } from "@/server/settings";

export type RequestHead = Pick<IncomingMessage, "method" | "headers">;

const SET_PUBLIC_URL = "Behind a reverse proxy, set SHADOWBOARD_PUBLIC_URL to the address that people open.";

export function onlyReads(method: string | undefined): boolean {
  return method === "GET" || method === "HEAD";
}

function isOwnOrigin({ headers }: RequestHead, publicUrl: string | undefined): boolean {
  const { origin, host, "x-forwarded-host": forwardedHost } = headers;
  if (origin === undefined || origin === publicUrl) return true;
  return URL.canParse(origin) && [host, forwardedHost].includes(new URL(origin).host);
}

/** A page on another site can point its own name at 127.0.0.1, but it cannot hide that name. */
function isLocal({ headers }: RequestHead): boolean {
  const { host, "x-forwarded-host": forwardedHost = host } = headers;
  return [host, forwardedHost].every((name) => isLoopback(`http://${name}`));
}

/**
 * Anyone can send `X-Forwarded-For`, so its last hop is believed only from a proxy. We speak no TLS, so an
 * https address means that there is one, and it reaches us from this machine or its private network.
 */
export function callerAddress({ headers }: RequestHead, peer: string, { publicUrl }: Settings): string {
  const isProxied = publicUrl?.startsWith("https:") && isPrivateHost(peer);
  return (
    (isProxied &&
      String(headers["x-forwarded-for"] ?? "")
        .split(",")
        .at(-1)
        ?.trim()) ||
    peer
  );
}

/** Why a request is refused whoever sent it, if it is. */
export function whyForeign(request: RequestHead, { needsSignIn, publicUrl }: Settings): string | undefined {
  if (!needsSignIn && !isLocal(request))
    return `With no sign-in, Shadowboard answers only as localhost. ${SET_PUBLIC_URL}`;
  if (needsSignIn && onlyReads(request.method)) return undefined;
  if (!isOwnOrigin(request, publicUrl)) return `This request came from another site. ${SET_PUBLIC_URL}`;
  return undefined;
}
