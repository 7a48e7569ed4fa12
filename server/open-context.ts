import { destination, type Logger, pino } from "pino";
import type { OnSlow } from "@/db/connection/transactions";
import type { Database } from "@/db/database";
import type { Context } from "@/server/context";
import type { Settings } from "@/server/settings";

const STANDARD_ERROR = 2;

/** Each driver loads only when it is used, which keeps commands quick to start. */
async function openDatabase({ databaseUrl, replicaUrl, dataDir }: Settings, log: Logger): Promise<Database> {
  const onSlow: OnSlow = (query, milliseconds) => log.info({ query, milliseconds }, "slow query");
  if (!databaseUrl) return (await import("@/db/connection/embedded")).openEmbedded(dataDir);
  const onFallback = (problem: string): void =>
    log.warn({ problem }, "reading from the primary instead of the standby");
  return (await import("@/db/connection/server")).connectToServer(
    databaseUrl,
    replicaUrl,
    onSlow,
    onFallback,
  );
}

export async function openContext(
  settings: Settings,
  logLevel: "info" | "warn" | "silent",
): Promise<Context> {
  const log = pino({ level: logLevel, base: null }, destination({ dest: STANDARD_ERROR, sync: true }));
  return { db: await openDatabase(settings, log), settings, log, now: Date.now, memory: new Map() };
}
