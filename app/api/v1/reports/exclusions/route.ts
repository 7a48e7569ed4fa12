import { guardRoute } from "@/app/_guards/route";
import { exclusionsReport } from "@/server/exclusions/report";

export const GET = guardRoute("viewer", ({ context }) => exclusionsReport(context));
