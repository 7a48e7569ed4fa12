import { z } from "zod";
import { type FormatName, plural } from "@/lib/format";
import { reasonSchema } from "@/lib/input-fields";
import type { ReportScope } from "@/lib/report-scope";
import { NAME_RULE, signalName } from "@/lib/signals/signal";
import type { Estimate } from "@/lib/stats/estimate";
import type { Bucket } from "@/lib/time/period";

export const signalField = z
  .string(`must be ${NAME_RULE}`)
  .transform(signalName)
  .pipe(z.string(`must be ${NAME_RULE}`));

const day = z.iso.date("must be a day such as 2026-03-08");

export const removalInput = z.object({
  signal: signalField,
  from: day,
  to: day,
  reason: reasonSchema,
  key: z.uuid(),
});
export type RemovalInput = z.input<typeof removalInput>;

/** One signal within the view. */
export type SignalSummary = {
  name: string;
  format: FormatName;
  values: number;
  players: number;
  mean: number | null;
  /** Of the newest value in the view. */
  newestAt: string | null;
  /** The mean of each of the period's days. */
  daily: (number | null)[];
  /** The gate whose criterion it feeds. */
  gate: number | null;
};

export type SignalsReport = ReportScope & {
  answer: string;
  signals: SignalSummary[];
  /** The signal that is charted: the one asked for, or else the first with a value. */
  chosen: { name: string; trend: (Bucket & Estimate & { values: number })[] } | null;
};

export function signalsAnswer(signals: SignalSummary[]): string {
  if (signals.length === 0) return "The game has sent no signals yet.";
  const sent = signals.filter(({ values }) => values > 0);
  if (sent.length === 0)
    return `The game has sent ${plural(signals.length, "signal")}, but no value in this view.`;
  const values = sent.reduce((total, each) => total + each.values, 0);
  const fed = signals.filter(({ gate }) => gate !== null).length;
  const feeding = fed > 0 ? ` ${plural(fed, "signal feeds", "signals feed")} a gate.` : "";
  return `The game sent ${plural(values, "value")} of ${plural(sent.length, "signal")} in this view.${feeding}`;
}
