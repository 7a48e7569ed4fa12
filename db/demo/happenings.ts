import { type SQL, sql } from "drizzle-orm";
import type { Tx } from "@/db/database";
import { assignments } from "@/db/game/tables";
import type { LogEntry } from "@/lib/demo/log-entry";
import type { SentSignal } from "@/lib/demo/signals";
import type { Happenings } from "@/lib/demo/world";
import { METRICS } from "@/lib/game";

type Column = { name: string; type: string; of: (entry: LogEntry) => string | number | null };

/** The game logs scores to two decimals. */
function logged(score: number): number {
  return Math.round(100 * score) / 100;
}

const COLUMNS: Column[] = [
  { name: "user_id", type: "uuid", of: (entry) => entry.userId },
  { name: "message_id", type: "uuid", of: (entry) => entry.messageId },
  { name: "timestamp", type: "timestamptz", of: (entry) => new Date(entry.at).toISOString() },
  { name: "chapter", type: "int", of: (entry) => entry.chapter },
  { name: "total_messages", type: "int", of: (entry) => entry.totalMessages },
  { name: "bayesian_latency_ms", type: "numeric", of: ({ latencyMs }) => latencyMs && logged(latencyMs) },
  ...METRICS.flatMap((metric): Column[] => [
    { name: `det_${metric}`, type: "numeric", of: (entry) => logged(entry.deterministic[metric]) },
    { name: `bay_${metric}`, type: "numeric", of: ({ bayesian }) => bayesian && logged(bayesian[metric]) },
  ]),
];

const NAMES: SQL = sql.raw(COLUMNS.map(({ name }) => `"${name}"`).join(", "));
const DIVERGENCE_NAMES: SQL = sql.raw(METRICS.map((metric) => `${metric}_divergence`).join(", "));
const DIVERGENCES: SQL = sql.raw(METRICS.map((metric) => `abs(bay_${metric} - det_${metric})`).join(", "));

export async function appendLog(tx: Tx, log: LogEntry[]): Promise<void> {
  const arrays = COLUMNS.map(({ type, of }) => sql`${sql.param(log.map(of))}::${sql.raw(type)}[]`);
  await tx.execute(sql`
    insert into bayesian_shadow_log (${NAMES}, ${DIVERGENCE_NAMES})
    select *, ${DIVERGENCES} from unnest(${sql.join(arrays, sql`, `)}) entry (${NAMES})`);
}

export async function appendSignals(tx: Tx, sent: SentSignal[]): Promise<void> {
  if (sent.length === 0) return;
  await tx.execute(sql`
    insert into shadowboard.signals (name, value, at, user_id)
    select name, value, to_timestamp(at / 1000), "userId"
    from json_to_recordset(${JSON.stringify(sent)}::json) sent (name text, value float8, at float8, "userId" uuid)`);
}

export async function saveHappenings(tx: Tx, happenings: Happenings): Promise<void> {
  await appendLog(tx, happenings.log);
  await appendSignals(tx, happenings.signals);
  if (happenings.assignments.length === 0) return;
  await tx.insert(assignments).values(happenings.assignments).onConflictDoNothing();
}

/** The embedded database never does this by itself. */
export async function analyzeDemo(tx: Tx): Promise<void> {
  await tx.execute(
    sql`analyze bayesian_shadow_log, bayesian_states, bayesian_ab_assignments, shadowboard.demo_players, shadowboard.signals`,
  );
}
