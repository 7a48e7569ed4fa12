import { sum } from "d3-array";
import { ask, countMessages, type Selection } from "@/db/copy/ask";
import type { Copy } from "@/db/copy/copy";
import { beyond, type Direction, listCursors, messageRows, selectionOf } from "@/db/messages/list-messages";
import type { RawFilters } from "@/lib/filters";
import { messagesAnswer } from "@/lib/messages/answer";
import { toListedMessage } from "@/lib/messages/listed-message";
import {
  type Cursor,
  cursorText,
  type MessageQuery,
  parseMessageQuery,
} from "@/lib/messages/parse-selection";
import type { ListedMessage, MessagesReport } from "@/lib/messages/report";
import { withPrevious } from "@/lib/phrases";
import { ALL_TIME, during, type View } from "@/lib/query/view";
import { type Clock, countedUntil, dayOf, resolvePeriod, type Span } from "@/lib/time/period";
import { type Context, clockOf } from "@/server/context";
import { cachedReport, type Sources } from "@/server/copy/cache";
import { currentCopy } from "@/server/copy/current";
import { scopeOf } from "@/server/summaries/scope";
import { readStatus } from "@/server/summaries/status";

const EXPORTED_AT_ONCE = 2_000;

type Day = { day: string; messages: number };

function spanOf(days: string[], clock: Clock): Span {
  const [first, last] = [days[0], days.at(-1)].map((day) => resolvePeriod({ from: day, to: day }, clock));
  return { start: first?.start ?? 0, end: last?.end ?? 0 };
}

function within(selection: Selection, span: Span): Selection {
  return { ...selection, view: during(selection.view, span) };
}

/** Oldest first. */
async function countByDay(copy: Copy, selection: Selection): Promise<Day[]> {
  const days = await ask(copy, { ...selection, by: ["day"], aggregates: ["messages"] });
  return days.sort((a, b) => (a.day < b.day ? -1 : 1));
}

type Step = { direction: Direction; from: Cursor | undefined; size: number };

/** Newest first. The counts by day say how far it has to look. */
async function pageOf(
  copy: Copy,
  selection: Selection,
  days: Day[],
  { direction, from, size }: Step,
  clock: Clock,
): Promise<Cursor[]> {
  const own = from && dayOf(Date.parse(from.at), clock.timeZone);
  const isOlder = direction === "older";
  const ahead = (isOlder ? days.toReversed() : days).filter(
    ({ day }) => !own || (isOlder ? day <= own : day >= own),
  );
  const needed: string[] = [];
  let sure = 0;
  for (const { day, messages } of ahead) {
    if (sure >= size) break;
    needed.push(day);
    if (day !== own) sure += messages;
  }
  if (needed.length === 0) return [];
  const near = within(selection, spanOf(needed.sort(), clock));
  const found = await listCursors(copy, from ? beyond(near, from, direction) : near, direction, size);
  return isOlder ? found : found.reverse();
}

async function listed(
  { db }: Context,
  cursors: Cursor[],
  { filters }: MessageQuery,
): Promise<ListedMessage[]> {
  const ids = cursors.map(({ id }) => id);
  const found = await db.scan("list messages", (tx) => messageRows(tx, ids));
  return ids.flatMap((id) => {
    const row = found.get(id);
    return row ? toListedMessage(row, filters.metric ?? "composite") : [];
  });
}

function selectionIn(view: View, { filters, selection }: MessageQuery, now: number): Selection {
  const future = { ...view, span: { start: countedUntil(now), end: ALL_TIME.end } };
  return selectionOf(selection.show === "future" ? future : view, selection, filters.metric ?? "composite");
}

async function build(sources: Sources, query: MessageQuery, size: number): Promise<MessagesReport> {
  const [{ context, copy }, { filters, selection, after, before }] = [sources, query];
  const [{ metric = "composite" }, clock] = [filters, clockOf(context)];
  const { scope, present, previous } = scopeOf(sources, filters);
  const chosen = selectionIn(present.view, query, clock.now);
  const [days, earlier] = await Promise.all([
    countByDay(copy, chosen),
    previous && countMessages(copy, selectionIn(previous.view, query, clock.now)),
  ]);
  const page = await pageOf(
    copy,
    chosen,
    days,
    { direction: before ? "newer" : "older", from: before ?? after, size },
    clock,
  );

  const [total, first, last] = [sum(days, ({ messages }) => messages), page[0], page.at(-1)];
  const firstDay = first ? dayOf(Date.parse(first.at), clock.timeZone) : "";
  const newerThatDay = first
    ? await countMessages(copy, beyond(within(chosen, spanOf([firstDay], clock)), first, "newer"))
    : 0;
  const offset = newerThatDay + sum(days, ({ day, messages }) => (day > firstDay ? messages : 0));
  return {
    answer: withPrevious(messagesAnswer(total, selection, metric), earlier),
    previous: previous ? { period: previous.period, total: earlier ?? 0 } : null,
    ...scope,
    selection,
    metric,
    total,
    offset,
    messages: await listed(context, page, query),
    next: last && offset + page.length < total ? cursorText(last) : null,
    newer: first && offset > 0 ? cursorText(first) : null,
  };
}

export async function messagesReport(
  context: Context,
  raw: RawFilters,
  pageSize = 50,
): Promise<MessagesReport> {
  const query = parseMessageQuery(raw);
  return cachedReport(context, ["messages", query, pageSize], (sources) => build(sources, query, pageSize));
}

/** A whole list, page by page, so that neither memory nor a transaction has to hold it. */
export async function* allMessages(context: Context, raw: RawFilters): AsyncGenerator<ListedMessage[]> {
  const [query, status, clock] = [parseMessageQuery(raw), await readStatus(context), clockOf(context)];
  const copy = await currentCopy(context, status.revision);
  const chosen = selectionIn(scopeOf({ context, status }, query.filters).present.view, query, clock.now);
  const days = await countByDay(copy, chosen);
  for (let from: Cursor | undefined; ; ) {
    const page: Cursor[] = await pageOf(
      copy,
      chosen,
      days,
      { direction: "older", from, size: EXPORTED_AT_ONCE },
      clock,
    );
    if (page.length === 0) return;
    yield await listed(context, page, query);
    from = page.at(-1);
  }
}
