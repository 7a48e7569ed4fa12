import { index } from "d3-array";
import type { Copy } from "@/db/copy/copy";
import { signalNames } from "@/db/signals/store";
import { readSignalDays, signalExtent } from "@/db/signals/summaries";
import { UserError } from "@/lib/errors";
import { estimateCell, totalOf } from "@/lib/explore/cells";
import { parseFilters, type RawFilters } from "@/lib/filters";
import { signalMeasure } from "@/lib/signals/measure";
import { type SignalSummary, type SignalsReport, signalField, signalsAnswer } from "@/lib/signals/report";
import { criterionFedBy } from "@/lib/signals/signal";
import { splitSpan } from "@/lib/time/period";
import type { Filters } from "@/lib/view";
import type { Context } from "@/server/context";
import { cachedReport, type Sources } from "@/server/copy/cache";
import { cellsOverTime } from "@/server/explore/over-time";
import { type PeriodView, scopeOf } from "@/server/summaries/scope";

async function chart(
  copy: Copy,
  name: string,
  { period, view, buckets }: PeriodView,
): Promise<SignalsReport["chosen"]> {
  const measure = signalMeasure(name);
  const cells = await cellsOverTime(copy, { measure, view }, period.unit, buckets);
  const trend = buckets.map((bucket, at) => {
    const cell = cells[at];
    return { ...bucket, ...estimateCell(measure, cell), values: cell ? (totalOf(cell).trials ?? 0) : 0 };
  });
  return { name, trend };
}

async function build(sources: Sources, filters: Filters & { signal?: string }): Promise<SignalsReport> {
  const { context, copy } = sources;
  const { scope, present } = scopeOf(
    sources,
    filters,
    await signalExtent(copy, filters.signal, context.now()),
  );
  const names = await context.db.read("signal names", signalNames);
  if (filters.signal && !names.includes(filters.signal))
    throw new UserError(`The game has sent no signal ${filters.signal}.`);
  const found = index(
    await readSignalDays(copy, present.view),
    ({ name }) => name,
    ({ day }) => day,
  );
  const days = splitSpan(present.view.span, "day", copy.timeZone);
  const signals = names.map((name): SignalSummary => {
    const { values = 0, players = 0, mean = null, newestAt } = found.get(name)?.get(null) ?? {};
    return {
      name,
      format: signalMeasure(name).format,
      values,
      players,
      mean,
      newestAt: newestAt === undefined ? null : new Date(newestAt).toISOString(),
      daily: days.map(({ label }) => found.get(name)?.get(label)?.mean ?? null),
      gate: criterionFedBy(name)?.gate ?? null,
    };
  });
  const name = filters.signal ?? signals.find(({ values }) => values > 0)?.name;
  return {
    answer: signalsAnswer(signals),
    ...scope,
    signals,
    chosen: name ? await chart(copy, name, present) : null,
  };
}

export const SIGNALS_FIELDS = { signal: signalField.optional() };

export function signalsReport(context: Context, raw: RawFilters): Promise<SignalsReport> {
  const filters = parseFilters(raw, SIGNALS_FIELDS);
  return cachedReport(context, ["signals", filters], (sources) => build(sources, filters));
}
