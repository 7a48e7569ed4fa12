import type { AsyncLocalStorage } from "node:async_hooks";
import type { Logger } from "pino";
import type { Engine } from "@/db/copy/copy";
import type { Refreshed } from "@/db/copy/refresh";
import type { Database } from "@/db/database";
import type { Clock } from "@/lib/time/period";
import type { Settings } from "@/server/settings";

/** What one process shares between its pages, commands and jobs. */
export type Context = {
  db: Database;
  /** This process's DuckDB, opened at its first use. Questions go through `currentCopy`. */
  engine: () => Promise<Engine>;
  /** How the copy stood after its last refresh. */
  latestCopy: { refreshed?: Refreshed };
  close: () => Promise<void>;
  settings: Settings;
  log: Logger;
  /** Epoch milliseconds. */
  now: () => number;
  memory: Map<string, unknown>;
  /** Aborts when whoever asked has left. */
  signal?: AbortSignal;
};

export function clockOf(context: Context): Clock {
  return { now: context.now(), timeZone: context.settings.timeZone };
}

/** Whether the database answers. Opening a transaction is question enough. */
export function isReady({ db }: Context): Promise<boolean> {
  return db.read("readiness", async () => true).catch(() => false);
}

/** One value for the whole process. A module variable would not do: pages and jobs are bundled apart. */
export function shared<Value>(context: Context, name: string, create: () => Value): Value {
  if (!context.memory.has(name)) context.memory.set(name, create());
  return context.memory.get(name) as Value;
}

const SERVING = Symbol.for("shadowboard.context");
const registry = globalThis as {
  [SERVING]?: { context: Context; departures: AsyncLocalStorage<AbortSignal> };
};

/** Hands the context to the pages, which therefore bundle no database driver. `departures` holds each request's signal. */
export function serveContext(context: Context, departures: AsyncLocalStorage<AbortSignal>): void {
  registry[SERVING] = { context, departures };
}

export function servingContext(): Context {
  const serving = registry[SERVING];
  if (!serving) throw new Error("The pages run only under `shadowboard start`.");
  return { ...serving.context, signal: serving.departures.getStore() };
}
