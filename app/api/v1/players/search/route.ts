import { guardRoute } from "@/app/_guards/route";
import { findPlayers } from "@/server/players/list";

export const GET = guardRoute("viewer", ({ context, query }) => findPlayers(context, query.q));
