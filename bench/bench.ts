import type { GameDatabase, Workload } from "@/testing/game-database";

/** What every step of the benchmark gets: a filled game database with current summaries. */
export type Bench = Workload & {
  game: GameDatabase;
  /** Attaches the command to that database. */
  environment: Record<string, string>;
};

/** One line of the results. `met` is set where there is a target. */
export type Line = {
  name: string;
  measured: string;
  against?: string;
  target?: string;
  met?: boolean;
};

export async function timed<Result>(work: () => Promise<Result>): Promise<{ result: Result; ms: number }> {
  const started = performance.now();
  const result = await work();
  return { result, ms: performance.now() - started };
}

export function duration(ms: number): string {
  return ms >= 1000 ? `${(ms / 1000).toFixed(1)} s` : `${ms.toPrecision(3)} ms`;
}

export function times(ratio: number): string {
  return `${Number(ratio.toPrecision(3))}×`;
}

export function megabytes(bytes: number): string {
  return `${Math.round(bytes / 1e6)} MB`;
}

export function announce(step: string): void {
  console.error(`${new Date().toISOString().slice(11, 19)} ${step}`);
}
