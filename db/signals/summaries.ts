import { sql } from "drizzle-orm";
import type { Copy } from "@/db/copy/copy";
import { valuesInView } from "@/db/signals/values";
import type { View } from "@/lib/query/view";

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
