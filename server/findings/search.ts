import { readCube } from "@/db/agreement/read-cube";
import type { Copy } from "@/db/copy/copy";
import { readMessageResiduals, readPlayerResiduals } from "@/db/findings/residuals";
import { explainDivergence } from "@/lib/findings/explain-divergence";
import type { Discovery } from "@/lib/findings/finding";
import { findDominantAccounts } from "@/lib/findings/players";
import { findDivergenceShifts, findLatencyShifts } from "@/lib/findings/shifts";
import { during } from "@/lib/query/view";
import { type Agreement, readTrend } from "@/server/agreement/read-agreement";
import { readLatency } from "@/server/latency/read-latency";
import type { PeriodView } from "@/server/summaries/scope";

/** `around` is the view over the period's `surroundings`. */
export type Searched = { seen: PeriodView; around: PeriodView; agreement: Agreement; p99: number | null };

/** The whole search of the log: every dimension, every run of days, small groups of players and single accounts. */
export async function searchLog(
  copy: Copy,
  { seen: { period, view }, around, agreement, p99 }: Searched,
): Promise<Discovery[]> {
  const { cube, cohorts, summary } = agreement;
  const [trend, latency, ofMessages, { residuals, tails, tops }] = await Promise.all([
    readTrend(copy, around, "composite"),
    readLatency(copy, around),
    readMessageResiduals(copy, view),
    readPlayerResiduals(copy, view, p99),
  ]);
  // A shift's share of the error is worked out from whole days.
  const shifts = await Promise.all(
    (period.unit === "day" ? findDivergenceShifts(period, trend) : []).map(async (shift) => ({
      ...shift,
      cube: await readCube(copy, during(view, shift), { metrics: [shift.metric], cohorts }),
    })),
  );
  return [
    ...findDominantAccounts(tops, summary.players),
    ...explainDivergence(cube, { shifts, tails, residuals: [...ofMessages, ...residuals] }),
    ...findLatencyShifts(period, latency.trend),
  ];
}
