import { guardRoute } from "@/app/_guards/route";
import { parseFilters } from "@/lib/filters";
import { RELEASE_FIELDS } from "@/lib/releases/inputs";
import { releasesReport } from "@/server/releases/report";

export const GET = guardRoute("viewer", ({ context, query }) =>
  releasesReport(context, parseFilters(query, RELEASE_FIELDS)),
);
