import { z } from "zod";
import { guardRoute } from "@/app/_guards/route";
import { count, listOf, periodReport } from "@/lib/api/contract";
import { FILTER_FIELDS } from "@/lib/filters";
import { MESSAGE_FIELDS } from "@/lib/messages/parse-selection";
import { messagesReport } from "@/server/messages/report";

export const GET = guardRoute("viewer", ({ context, query }) => messagesReport(context, query), {
  summary: "A page of the messages that match",
  query: { ...FILTER_FIELDS, ...MESSAGE_FIELDS },
  returns: periodReport({ total: count, messages: listOf({}), next: z.string().nullable() }),
});
