import { isReady, servingContext } from "@/server/context";

export const dynamic = "force-dynamic";

/** The one route that needs no sign-in, so it tells nothing else. */
export async function GET(): Promise<Response> {
  const ready = await isReady(servingContext());
  return Response.json(
    { status: ready ? "ok" : "unavailable" },
    { status: ready ? 200 : 503, headers: { "cache-control": "no-store" } },
  );
}
