import { guardRoute } from "@/app/_guards/route";
import { playersReport } from "@/server/players/list";

export const GET = guardRoute("viewer", ({ context, query }) => playersReport(context, query));
