import { type SQL, sql } from "drizzle-orm";
import type { Copy } from "@/db/copy/copy";
import { list, name } from "@/db/copy/sql";
import { isAmong } from "@/db/population/present";
import { coveredShare } from "@/lib/findings/confidence";
import { COVERAGE_LEVELS, type Coverage } from "@/lib/findings/finding";
import { STATE_METRICS, type StateMetric } from "@/lib/game";
import type { ActivePlayers } from "@/lib/population/active";
import { recordOf } from "@/lib/records";

/** Whether a player's latest deterministic score lies in this central interval of their posterior. Level 1 holds every score. */
export function isInside(metric: StateMetric, level: number): SQL {
  return sql`${name(`level_${metric}`)}::float <= ${level}::float`;
}

export async function readCoverage(copy: Copy, active: ActivePlayers): Promise<Coverage> {
  const counts = STATE_METRICS.map(
    (metric) =>
      sql`[${list([1, ...COVERAGE_LEVELS].map((level) => sql`count(*) filter (${isInside(metric, level)})`))}] as ${name(metric)}`,
  );
  const [found] = await copy.rows<Record<StateMetric, number[]>>(
    sql`select ${list(counts)} from players where ${isAmong(copy, active)}`,
  );
  return recordOf(STATE_METRICS, (metric) => {
    const [players = 0, ...inside] = found?.[metric] ?? [];
    const levels = COVERAGE_LEVELS.map((level, index) => ({
      level,
      covered: coveredShare(inside[index] ?? 0, players),
    }));
    return { players, levels };
  });
}
