import { guardRoute } from "@/app/_guards/route";
import { playerMessages } from "@/server/players/messages";

export const GET = guardRoute<{ id: string }>("viewer", ({ context, params, query }) =>
  playerMessages(context, params.id, query),
);
