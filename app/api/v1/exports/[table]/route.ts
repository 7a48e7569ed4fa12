import { Readable } from "node:stream";
import { guardRoute } from "@/app/_guards/route";
import { FILTER_FIELDS } from "@/lib/filters";
import { TABLE_NAMES } from "@/lib/transfer/tables";
import { MEDIA_TYPES } from "@/lib/transfer/writers";
import { exportTable, planExport, targetSchema } from "@/server/export/export-table";
import { readStatus } from "@/server/summaries/status";

export const GET = guardRoute<{ table: string }>(
  "viewer",
  async ({ context, query, params }) => {
    const plan = planExport(context, { ...query, ...params });
    const mark = (await readStatus(context)).simulated ? "simulated-" : "";
    const body = Readable.from(exportTable(context, plan), { objectMode: false });
    return new Response(Readable.toWeb(body) as ReadableStream, {
      headers: {
        "content-type": MEDIA_TYPES[plan.format],
        "content-disposition": `attachment; filename="${mark}${TABLE_NAMES[plan.table]}.${plan.format}"`,
        "cache-control": "no-store",
      },
    });
  },
  {
    summary: "One of the game's tables",
    query: {
      ...targetSchema.shape,
      range: FILTER_FIELDS.range,
      from: FILTER_FIELDS.from,
      to: FILTER_FIELDS.to,
      chapter: FILTER_FIELDS.chapter,
    },
    returns: Object.values(MEDIA_TYPES),
  },
);
