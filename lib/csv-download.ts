import { type CsvValue, markSimulated, toCsv } from "@/lib/csv";

/** `name` goes into a header, so it must not be a user's text. */
export function csvDownload(name: string, rows: CsvValue[][], simulated: boolean): Response {
  return new Response(toCsv(markSimulated(rows, simulated)), {
    headers: {
      "content-type": "text/csv; charset=utf-8",
      "content-disposition": `attachment; filename="${simulated ? "simulated-data-" : ""}${name}.csv"`,
      "cache-control": "no-store",
    },
  });
}
