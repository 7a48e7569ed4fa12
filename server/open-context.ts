import { destination, type Logger, pino } from "pino";
import type { OnSlow } from "@/db/connection/transactions";
import type { Engine } from "@/db/copy/copy";
import type { Database } from "@/db/database";
import type { Context } from "@/server/context";
import type { Settings } from "@/server/settings";

const STANDARD_ERROR = 2;
const QUESTION_LIMIT_MS = 30_000;

// Each driver loads only when it is used, which keeps commands quick to start.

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

async function openEngine({ databaseUrl = "", copiesDir, timeZone, memoryMb }: Settings): Promise<Engine> {
  const { openCopy } = await import("@/db/copy/open");
  // Without its password, the address names the same database after the password has changed.
  const database = databaseUrl.replace(/(\/\/[^:/]*):.*@/, "$1@");
  return openCopy({ root: copiesDir, database, timeZone, memoryMb, timeLimitMs: QUESTION_LIMIT_MS });
}

export async function openContext(
  settings: Settings,
  logLevel: "info" | "warn" | "silent",
): Promise<Context> {
  const log = pino({ level: logLevel, base: null }, destination({ dest: STANDARD_ERROR, sync: true }));
  const db = await openDatabase(settings, log);
  let opened: Promise<Engine> | undefined;
  const engine = (): Promise<Engine> => {
    opened ??= openEngine(settings).catch((error) => {
      opened = undefined;
      throw error;
    });
    return opened;
  };
  const close = async (): Promise<void> => {
    await (await opened?.catch(() => undefined))?.close();
    await db.close();
  };
  return { db, engine, latestCopy: {}, close, settings, log, now: Date.now, memory: new Map() };
}
