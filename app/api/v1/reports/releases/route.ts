import { z } from "zod";
import { guardRoute } from "@/app/_guards/route";
import { fields, listOf, periodReport } from "@/lib/api/contract";
import { FILTER_FIELDS, parseFilters } from "@/lib/filters";
import { RELEASE_FIELDS } from "@/lib/releases/inputs";
import { releasesReport } from "@/server/releases/report";

export const GET = guardRoute(
  "viewer",
  ({ context, query }) => releasesReport(context, parseFilters(query, RELEASE_FIELDS)),
  {
    summary: "Two releases compared",
    query: { ...FILTER_FIELDS, ...RELEASE_FIELDS },
    returns: periodReport({ releases: listOf({ name: z.string() }), comparison: fields({}).nullable() }),
  },
);
