import { parse } from "node:querystring";
import type { NextRequest } from "next/server";
import { authorize, type Session } from "@/app/_guards/authorize";
import { isUserError } from "@/lib/errors";
import type { RawFilters } from "@/lib/filters";
import type { Role } from "@/lib/roles";
import { onlyReads } from "@/server/http/foreign-request";

type RouteInput<Params> = Session & { request: NextRequest; query: RawFilters; params: Params };
type Handler<Params> = (request: NextRequest, route: { params: Promise<Params> }) => Promise<Response>;

/** A route handler behind a role. What `handle` returns is sent as JSON, unless it is a `Response`. */
export function guardRoute<Params = unknown>(
  role: Role,
  handle: (input: RouteInput<Params>) => Promise<unknown>,
): Handler<Params> {
  return async (request, route) => {
    try {
      const session = await authorize(role, onlyReads(request.method) ? "read" : "write");
      const query = { ...parse(request.nextUrl.search.slice(1)) };
      const result = await handle({ ...session, request, query, params: await route.params });
      return result instanceof Response
        ? result
        : Response.json(result, { headers: { "cache-control": "no-store" } });
    } catch (error) {
      if (!isUserError(error)) throw error;
      const headers = error.status === 401 ? { "www-authenticate": "Bearer" } : undefined;
      return Response.json({ error: error.message }, { status: error.status, headers });
    }
  };
}
