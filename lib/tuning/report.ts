import { z } from "zod";
import { choice } from "@/lib/filters";
import type { FormatName } from "@/lib/format";
import type { Limits } from "@/lib/gates/limits";
import { judgeShadowFigures } from "@/lib/gates/shadow-criteria";
import { recordOf } from "@/lib/records";
import type { ReportScope } from "@/lib/report-scope";
import type { Estimate } from "@/lib/stats/estimate";
import type { Bucket } from "@/lib/time/period";
import {
  type ChangedBoss,
  type ComparedFigure,
  type Comparison,
  SIDES,
  type Side,
} from "@/lib/tuning/comparison";
import type { MarginCost, MarginPoint } from "@/lib/tuning/margins";
import type { Scenario } from "@/lib/tuning/scenario";
import type { ThresholdCases } from "@/lib/tuning/threshold-cases";
import type { Limit, Verdict } from "@/lib/verdict";

export const COMPARED: Record<ComparedFigure | "p99", { label: string; format: FormatName }> = {
  pearson: { label: "Composite correlation (r)", format: "ratio" },
  mae: { label: "Composite average gap (MAE)", format: "number" },
  bias: { label: "Composite bias", format: "number" },
  premature: { label: "Premature boss thresholds", format: "count" },
  missed: { label: "Missed boss thresholds", format: "count" },
  p99: { label: "p99 latency (ms)", format: "number" },
};

/** A figure before and after. It has a `gate` if gate 1 has a limit on it. */
export type ComparedRow = Record<Side, number | null> & {
  id: keyof typeof COMPARED;
  change: Estimate;
  gate: (Record<Side, Verdict> & { limit: Limit }) | null;
};

/** `limits` is null while part of the log is missing, when nothing may be said of a gate. */
export function comparedRows(
  comparison: Comparison,
  p99: number | null,
  limits: Limits | null,
): ComparedRow[] {
  const judged = recordOf(SIDES, (side) => {
    const { estimates, premature, playerChapters } = comparison[side];
    const figures = { ...estimates, premature: playerChapters === 0 ? null : premature, p99 };
    return limits ? judgeShadowFigures(figures, limits) : [];
  });
  return (Object.keys(COMPARED) as ComparedRow["id"][]).map((id) => {
    const [before, after] = SIDES.map((side) => judged[side].find((criterion) => criterion.id === id));
    return {
      id,
      ...recordOf(SIDES, (side) => (id === "p99" ? p99 : comparison[side][id])),
      change:
        id === "p99"
          ? { value: 0, interval: null, reason: "a scenario leaves it alone" }
          : comparison.change[id],
      gate: before && after ? { limit: before.limit, before: before.verdict, after: after.verdict } : null,
    };
  });
}

export type Gaps = Record<Side, { mae: number | null; bias: number | null }>;

export type ScenarioReport = ReportScope &
  Comparison & {
    answer: string;
    scenario: Scenario;
    /** The scenario in words, a line for each change. */
    summary: string[];
    /** Messages that lack a composite or a Bayesian metric, and are on neither side. */
    excluded: number;
    criteria: ComparedRow[];
    trend: (Bucket & Gaps)[];
    byChapter: (Gaps & { chapter: number })[];
    /** What one margin in every chapter would do, in place of the scenario's own. */
    curve: MarginPoint[];
    marginCost: MarginCost | null;
    /** Under the scenario. */
    thresholds: ThresholdCases;
    /** Those that the scenario puts wrong are listed first. */
    changed: { total: number; bosses: ChangedBoss[] };
  };

export const AIMS = ["gap", "premature"] as const;
export type Aim = (typeof AIMS)[number];

const NO_COUNT = "must be a whole number from 0 up";

export const FIT_FIELDS = {
  aim: choice(AIMS).optional(),
  maxMissed: z.coerce.number(NO_COUNT).int(NO_COUNT).min(0, NO_COUNT).optional(),
};

export type FitOptions = { aim?: Aim; maxMissed?: number };

export type FitReport = ReportScope & {
  answer: string;
  aim: Aim;
  /** The cap on missed thresholds, for the aim `premature`. */
  maxMissed: number | null;
  /** Empty unless it clearly served the aim on held-out players. */
  scenario: Scenario;
  summary: string[];
  /** Each fold of players under a scenario that was fitted to the other folds. */
  heldOut: Comparison & { criteria: ComparedRow[] };
};
