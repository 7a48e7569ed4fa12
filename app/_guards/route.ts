import type { NextRequest } from "next/server";
import { authorize, type Session } from "@/app/_guards/authorize";
import { isUserError } from "@/lib/errors";
import type { RawFilters } from "@/lib/filters";
import type { Role } from "@/lib/roles";

type RouteInput<Params> = Session & { request: NextRequest; query: RawFilters; params: Params };
type Handler<Params> = (request: NextRequest, route: { params: Promise<Params> }) => Promise<Response>;

/** A route handler behind a role. What `handle` returns is sent as JSON, unless it is a `Response`. */
export function guardRoute<Params = unknown>(
  role: Role,
  handle: (input: RouteInput<Params>) => Promise<unknown>,
): Handler<Params> {
  return async (request, route) => {
    try {
      const session = await authorize(role);
      const query = Object.fromEntries(request.nextUrl.searchParams);
      const result = await handle({ ...session, request, query, params: await route.params });
      return result instanceof Response
        ? result
        : Response.json(result, { headers: { "cache-control": "no-store" } });
    } catch (error) {
      if (!isUserError(error)) throw error;
      return Response.json({ error: error.message }, { status: error.status });
    }
  };
}
