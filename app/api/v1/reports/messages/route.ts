import { guardRoute } from "@/app/_guards/route";
import { messagesReport } from "@/server/messages/report";

export const GET = guardRoute("viewer", ({ context, query }) => messagesReport(context, query));
