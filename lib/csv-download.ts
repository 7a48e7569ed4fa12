import { type CsvValue, toCsv } from "@/lib/csv";

/** `name` goes into a header, so it must not be a user's text. */
export function csvDownload(name: string, rows: CsvValue[][]): Response {
  return new Response(toCsv(rows), {
    headers: {
      "content-type": "text/csv; charset=utf-8",
      "content-disposition": `attachment; filename="${name}.csv"`,
      "cache-control": "no-store",
    },
  });
}
