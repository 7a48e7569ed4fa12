import { guardRoute } from "@/app/_guards/route";
import { count, fields, listOf, report } from "@/lib/api/contract";
import { exclusionsReport } from "@/server/exclusions/report";

export const GET = guardRoute("viewer", ({ context }) => exclusionsReport(context), {
  summary: "The hours and players that are left out",
  returns: report({ messages: fields({ excluded: count, all: count }), exclusions: listOf({}) }),
});
