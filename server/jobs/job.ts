import type { Context } from "@/server/context";

/** Background work. Any number of instances may run it at once, so `run` takes its own database lock. */
export type Job = {
  name: string;
  /** The rest between the end of one run and the start of the next. */
  restMs: number;
  run: (context: Context, signal: AbortSignal) => Promise<void>;
};
