import { parse } from "node:querystring";
import type { NextRequest } from "next/server";
import { authorize, type Session } from "@/app/_guards/authorize";
import type { Contract } from "@/lib/api/contract";
import { isUserError } from "@/lib/errors";
import type { RawFilters } from "@/lib/filters";
import type { TokenRole } from "@/lib/roles";
import { onlyReads } from "@/server/http/foreign-request";

type RouteInput<Params> = Session & { request: NextRequest; query: RawFilters; params: Params };
type Handler<Params> = (request: NextRequest, route: { params: Promise<Params> }) => Promise<Response>;

/** A handler, with what the OpenAPI document and its test need to know of it. */
export type Route<Params = unknown> = Handler<Params> & {
  role: TokenRole;
  handle: (input: RouteInput<Params>) => Promise<unknown>;
  contract?: Contract;
};

const ADVICE: Record<number, HeadersInit> = {
  401: { "www-authenticate": "Bearer" },
  429: { "retry-after": "60" },
};

/** A route handler behind a role. What `handle` returns is sent as JSON, unless it is a `Response`. */
export function guardRoute<Params = unknown>(
  role: TokenRole,
  handle: (input: RouteInput<Params>) => Promise<unknown>,
  contract?: Contract,
): Route<Params> {
  const handler: Handler<Params> = async (request, route) => {
    try {
      const session = await authorize(role, onlyReads(request.method) ? "read" : "write");
      const query = { ...parse(request.nextUrl.search.slice(1)) };
      const result = await handle({ ...session, request, query, params: await route.params });
      return result instanceof Response
        ? result
        : Response.json(result, { headers: { "cache-control": "no-store" } });
    } catch (error) {
      if (!isUserError(error)) throw error;
      return Response.json({ error: error.message }, { status: error.status, headers: ADVICE[error.status] });
    }
  };
  return Object.assign(handler, { role, handle, contract });
}
