import { z } from "zod";
import { LONG_WORK } from "@/db/database";
import { type ExportFilter, readPage } from "@/db/export/read-page";
import { UserError } from "@/lib/errors";
import { choice, parseFilters, type RawFilters } from "@/lib/filters";
import { parseInput } from "@/lib/parse-input";
import { conditionsOf } from "@/lib/query/conditions";
import { type Clock, parseMoment, resolvePeriod, type Span } from "@/lib/time/period";
import { type Cells, TABLES, type Table } from "@/lib/transfer/tables";
import { type FileFormat, FORMATS, writerFor } from "@/lib/transfer/writers";
import type { Filters } from "@/lib/view";
import { type Context, clockOf } from "@/server/context";

const FILTERS_OF: Record<Table, string[]> = {
  log: ["range", "from", "to", "chapter"],
  states: [],
  assignments: ["cohort"],
};

export const targetSchema = z.object({ table: choice(TABLES), format: choice(FORMATS).default("csv") });

type ExportPlan = { table: Table; format: FileFormat; selection: ExportFilter };

/** Unlike a page, an export with only one end is open at the other. */
function spanOf({ range, from, to }: Filters, clock: Clock): Partial<Span> {
  if (range) return resolvePeriod({ range }, clock);
  const isTime = (text: string): boolean => text.includes("T");
  const edge = (text: string | undefined, side: keyof Span): number | undefined => {
    if (text === undefined) return undefined;
    return isTime(text)
      ? parseMoment(text, clock.timeZone).toMillis()
      : resolvePeriod({ from: text, to: text }, clock)[side];
  };
  return { start: edge(from, "start"), end: edge(to, "end") };
}

/** With no filter, an export holds the whole table. */
export function planExport(context: Context, options: RawFilters): ExportPlan {
  const { table, format } = parseInput(targetSchema, options);
  const filters = parseFilters(options);
  const stray = Object.keys(filters).find((name) => !FILTERS_OF[table].includes(name));
  if (stray) throw new UserError(`The filter ${stray} does not apply to an export of ${table}.`);
  return {
    table,
    format,
    selection: { span: spanOf(filters, clockOf(context)), conditions: conditionsOf(filters) },
  };
}

/** Each page is its own transaction, so a slow download holds no connection and keeps nothing from being vacuumed. */
export async function* exportTable(
  { db }: Context,
  { table, format, selection }: ExportPlan,
): AsyncGenerator<string> {
  const { opening, row, between, closing } = writerFor(table, format);
  function pageAfter(key?: string): Promise<Cells[]> {
    const page = db.scan("export", (tx) => readPage(tx, table, selection, key), LONG_WORK);
    // Read ahead, so it may fail with nobody waiting yet.
    page.catch(() => {});
    return page;
  }

  let page = await pageAfter();
  yield opening;
  for (let lead = ""; page.length > 0; lead = between) {
    const next = pageAfter(page.at(-1)?.[0] as string);
    yield lead + page.map(row).join(between);
    page = await next;
  }
  yield closing;
}
