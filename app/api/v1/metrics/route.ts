import { guardRoute } from "@/app/_guards/route";
import { metricsExposition } from "@/server/prometheus/exposition";

export const GET = guardRoute(
  "viewer",
  async ({ context }) => {
    const { text, contentType } = await metricsExposition(context);
    return new Response(text, { headers: { "content-type": contentType, "cache-control": "no-store" } });
  },
  {
    summary: "Prometheus gauges",
    returns: ["text/plain"],
  },
);
