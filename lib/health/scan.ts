import type { Overdue } from "@/lib/retention";
import type { LogId } from "@/lib/summaries/log-row";
import { DAY_MS } from "@/lib/time/units";

export type MessageRef = { id: LogId; userId: string };

/** How a stored divergence may follow from its pair: the sign of Bayesian − deterministic, and the unit. */
export const DIVERGENCE_CONVENTIONS = [
  { sign: "absolute", divisor: 1, name: "|Bayesian − deterministic|, in points" },
  { sign: "same", divisor: 1, name: "Bayesian − deterministic, in points" },
  { sign: "opposite", divisor: 1, name: "deterministic − Bayesian, in points" },
  { sign: "absolute", divisor: 100, name: "|Bayesian − deterministic|, on 0–1" },
  { sign: "same", divisor: 100, name: "Bayesian − deterministic, on 0–1" },
  { sign: "opposite", divisor: 100, name: "deterministic − Bayesian, on 0–1" },
] as const;

/** What only a pass over the game's tables can tell. */
export type Scan = {
  at: number;
  tookMs: number;
  /** `surplus` counts every row of a message after its first. */
  repeats: { messages: number; surplus: number; examples: MessageRef[] };
  composites: { rows: number; deterministic: number; bayesian: number; examples: MessageRef[] };
  /** Of the newest rows. `matches` is in the order of `DIVERGENCE_CONVENTIONS`. */
  divergences: { values: number; matches: number[] };
  coverage: { expected: number; logged: number; examples: { userId: string; missing: number }[] };
  overdue: Overdue;
  /** The starts of the slices that differ from the log. Null before the first sync. */
  differingSlices: number[] | null;
};

/** Looking at the page may keep the database scanning for one part in this many. */
const REST_FACTOR = 500;

/** A small log is scanned again within a minute, and a large one a few times a day. */
export function isStale(scan: Scan, now: number): boolean {
  return now - scan.at > Math.min(DAY_MS, Math.max(30_000, scan.tookMs * REST_FACTOR));
}
