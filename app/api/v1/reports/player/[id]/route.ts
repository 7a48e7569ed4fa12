import { guardRoute } from "@/app/_guards/route";
import { playerReport } from "@/server/players/report";

export const GET = guardRoute<{ id: string }>("viewer", ({ context, params, query }) =>
  playerReport(context, params.id, query),
);
