import { z } from "zod";
import { guardRoute } from "@/app/_guards/route";
import { fields, listOf } from "@/lib/api/contract";
import { SELECTION_FIELDS } from "@/lib/players/selection";
import { findPlayers } from "@/server/players/list";

export const GET = guardRoute("viewer", ({ context, query }) => findPlayers(context, query.q), {
  summary: "Players by a part of their id",
  query: { q: SELECTION_FIELDS.q },
  returns: fields({ players: listOf({ id: z.guid() }) }),
});
