import { guardRoute } from "@/app/_guards/route";
import { fields, listOf } from "@/lib/api/contract";
import { FILTER_FIELDS } from "@/lib/filters";
import { LOG_FIELDS, playerMessages } from "@/server/players/messages";

export const GET = guardRoute<{ id: string }>(
  "viewer",
  ({ context, params, query }) => playerMessages(context, params.id, query),
  {
    summary: "A page of one player's messages",
    query: { ...LOG_FIELDS, metric: FILTER_FIELDS.metric, exclusions: FILTER_FIELDS.exclusions },
    returns: fields({ messages: listOf({}) }),
  },
);
