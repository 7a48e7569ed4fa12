import type { Logger } from "pino";
import type { Database } from "@/db/database";
import type { Clock } from "@/lib/time/period";
import type { Settings } from "@/server/settings";

/** What one process shares between its pages, commands and jobs. */
export type Context = {
  db: Database;
  settings: Settings;
  log: Logger;
  /** Epoch milliseconds. */
  now: () => number;
  memory: Map<string, unknown>;
  /** Set for background jobs: whether a page is being served, which their long computations rest for. */
  givesWay?: () => boolean;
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
const registry = globalThis as { [SERVING]?: Context };

/** Hands the context to the pages, which therefore bundle no database driver. */
export function serveContext(context: Context): void {
  registry[SERVING] = context;
}

export function servingContext(): Context {
  const context = registry[SERVING];
  if (!context) throw new Error("The pages run only under `shadowboard start`.");
  return context;
}
