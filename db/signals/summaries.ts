import { sql } from "drizzle-orm";
import type { Copy } from "@/db/copy/copy";
import { stampOf } from "@/db/copy/sql";
import { valuesInView } from "@/db/signals/values";
import type { View } from "@/lib/query/view";
import { recordOf } from "@/lib/records";
import type { Status } from "@/lib/summaries/status";
import { countedUntil } from "@/lib/time/period";

type Extent = Pick<Status, "oldestAt" | "newestAt">;

/** `day` is null for the whole view. */
export type SignalDay = {
  name: string;
  day: string | null;
  values: number;
  players: number;
  mean: number;
  newestAt: number;
};

export function readSignalDays(copy: Copy, view: View): Promise<SignalDay[]> {
  return copy.rows(sql`
    select name, day, count(*) as "values", count(distinct userId) as players, avg(value) as mean, max(stamp) // 1000 as newestAt
    from ${valuesInView(copy, null, view, ["day"])} group by name, rollup (day)`);
}

/** The times of the first and last value up to `now`, of one signal or of any. */
export async function signalExtent(copy: Copy, name: string | undefined, now: number): Promise<Extent> {
  const [found] = await copy.rows<Record<keyof Extent, number | null>>(sql`
    select min(stamp) // 1000 as oldestAt, max(stamp) // 1000 as newestAt from signals
    where stamp < ${stampOf(countedUntil(now))} and ${name === undefined ? sql`true` : sql`name = ${name}`}`);
  return recordOf(["oldestAt", "newestAt"], (end) =>
    found?.[end] ? new Date(found[end]).toISOString() : null,
  );
}
