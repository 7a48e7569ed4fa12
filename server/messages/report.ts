import { sum } from "d3-array";
import { listMessages, type MessageRow } from "@/db/messages/list-messages";
import { UserError } from "@/lib/errors";
import type { RawFilters } from "@/lib/filters";
import { messagesAnswer } from "@/lib/messages/answer";
import { counterFor } from "@/lib/messages/count";
import { toListedMessage } from "@/lib/messages/listed-message";
import { type Cursor, cursorText, parseMessageQuery } from "@/lib/messages/parse-selection";
import type { MessagesReport } from "@/lib/messages/report";
import { withPrevious } from "@/lib/phrases";
import { type Period, previousPeriod, type Span, splitSpan } from "@/lib/time/period";
import type { Context } from "@/server/context";
import { resolveScope } from "@/server/summaries/scope";
import { readSlices } from "@/server/summaries/slice-cache";

/** A page ends early once its search has gone through this many log rows, so that rare messages never stall it. */
const ROWS_SEARCHED = 200_000;
const LEAST_ID = "-999999999999999999";

function findHour(period: Period, hour: string): Span {
  const start = Date.parse(hour);
  const found =
    period.unit === "hour" && splitSpan(period, "hour", period.timeZone).find((span) => span.start === start);
  if (!found) throw new UserError("hour must be the start of an hour inside a range of at most two days.");
  return found;
}

/** The summaries give the count and say which slices hold matches, so only those are searched. */
export async function messagesReport(
  context: Context,
  query: RawFilters,
  pageSize = 50,
): Promise<MessagesReport> {
  const { filters, selection, after } = parseMessageQuery(query);
  const { chapter, cohort, metric = "composite" } = filters;
  const { period, status } = await resolveScope(context, { ...filters, chapter: undefined });
  const hour = "hour" in selection && selection.hour ? findHour(period, selection.hour) : undefined;

  const counter = counterFor(selection, { chapter, cohort, metric }, hour);
  const slices = await readSlices(context, period, [counter.part]);
  const counted = slices
    .map((slice) => ({ slice, count: counter.count(slice) }))
    .filter(({ count }) => count > 0);
  const total = sum(counted, ({ count }) => count);

  const isDone = ({ start }: Span): boolean =>
    after !== undefined &&
    (start > Date.parse(after.at) || (start === Date.parse(after.at) && after.id === LEAST_ID));
  const waiting = counted.filter(({ slice }) => !isDone(slice));
  const found: MessageRow[] = [];
  let next: Cursor | undefined;

  await context.db.scan("list messages", async (tx) => {
    for (let searched = 0, item = waiting.pop(); item; item = waiting.pop()) {
      const { slice } = item;
      const span = {
        start: Math.max(slice.start, hour?.start ?? slice.start),
        end: Math.min(slice.end, hour?.end ?? slice.end),
      };
      found.push(
        ...(await listMessages(tx, { span, filters, selection, after, limit: pageSize + 1 - found.length })),
      );
      searched += slice.messages;
      if (found.length > pageSize) next = found[pageSize - 1]?.cursor;
      else if (searched >= ROWS_SEARCHED && waiting.length > 0)
        next = { at: new Date(slice.start).toISOString(), id: LEAST_ID };
      if (next) return;
    }
  });

  const earlier = filters.compare && !hour && previousPeriod(period);
  const previous = earlier
    ? { period: earlier, total: sum(await readSlices(context, earlier, [counter.part]), counter.count) }
    : null;
  return {
    answer: withPrevious(messagesAnswer(total, selection, metric, hour, period.timeZone), previous?.total),
    previous,
    filters,
    period,
    status,
    selection,
    metric,
    total,
    messages: found.slice(0, pageSize).map((row) => toListedMessage(row, metric)),
    next: next ? cursorText(next) : null,
  };
}
