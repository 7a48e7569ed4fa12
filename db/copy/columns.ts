import { type Binning, GRID_AXES } from "@/lib/agreement/axes";
import {
  BOSS_THRESHOLDS,
  CHAPTERS,
  COMPOSITE_WEIGHTS,
  METRICS,
  type Metric,
  STATE_METRICS,
} from "@/lib/game";
import { DIMENSIONS, type DimensionName } from "@/lib/query/dimensions";
import { MOMENT_NAMES, type MomentName } from "@/lib/stats/moments";
import { SCALE } from "@/lib/summaries/reading";

// What a question can be split by, beside the dimensions, and what it can add up. All is SQL over one row of
// `messages`, where a score or latency is in hundredths, and negative if it is unusable.

export const SCORE_COLUMNS: string[] = METRICS.flatMap((metric) => [`det_${metric}`, `bay_${metric}`]);

export function typeOf(name: DimensionName): string {
  const { kind, values } = DIMENSIONS[name];
  if (kind === "name") return `enum('${values?.join("', '")}')`;
  return { number: "tinyint", text: "varchar", day: "date", week: "date" }[kind];
}

type OfEachMetric<Name extends string> = `${Metric}_${Name}`;

function ofEachMetric<Name extends string, Value>(
  declare: (deterministic: string, bayesian: string, metric: Metric) => Record<Name, Value>,
): Record<OfEachMetric<Name>, Value> {
  const entries = METRICS.flatMap((metric) =>
    Object.entries(declare(`det_${metric}`, `bay_${metric}`, metric)).map(([name, value]) => [
      `${metric}_${name}`,
      value,
    ]),
  );
  return Object.fromEntries(entries);
}

const ifPair = (deterministic: string, bayesian: string, value: string): string =>
  `if(${deterministic} >= 0 and ${bayesian} >= 0, ${value}, null)`;

/** `sum` adds up so many `readings`, whose mean is what is binned. */
function bin({ least, width, bins }: Binning, sum: string, readings = 1): string {
  return `least(${bins - 1}, (${sum} + ${-least * SCALE * readings}) // ${width * SCALE * readings})`;
}

const { density, blandAltman } = GRID_AXES;

const RESCORABLE = ["det_composite", ...METRICS.map((metric) => `bay_${metric}`)]
  .map((score) => `${score} >= 0`)
  .join(" and ");
const weighted = STATE_METRICS.map(
  (metric) => `bay_${metric}::int * ${Math.round(COMPOSITE_WEIGHTS[metric] * 100)}`,
);
/** The game's weighted sum of the Bayesian metrics, which a scenario gives wherever it adjusts nothing. */
const RECOMPOSED = `if(${RESCORABLE}, (${weighted.join(" + ")} + 50) // 100, null)`;

/** Null where `messages` stores the column itself. */
export const KEYS = {
  player: null,
  /** Players are hashed into groups, which the jackknife leaves out one at a time. */
  group: null,
  /** The entry of the assignment history that was in force. */
  entry: null,
  stamp: null,
  hourStart: null,
  latency: null,
  /** Whether any score is unusable. */
  faulty: null,
  /** Whether an exclusion covers it. Only a view with `withExcluded` holds such messages. */
  excluded: null,
  /** Whether it has the scores that a scenario needs. */
  rescorable: RESCORABLE,
  recomposedDelta: `${RECOMPOSED} - det_composite`,
  ...ofEachMetric((x, y) => ({
    /** The deterministic score, and the Bayesian one less that. */
    base: ifPair(x, y, `${x}::int`),
    delta: ifPair(x, y, `(${y} - ${x})::int`),
    density: ifPair(x, y, `${bin(density.x, x)} * ${density.y.bins} + ${bin(density.y, y)}`),
    blandAltman: ifPair(
      x,
      y,
      `${bin(blandAltman.x, `${x} + ${y}`, 2)} * ${blandAltman.y.bins} + ${bin(blandAltman.y, `${y} - ${x}`)}`,
    ),
    gap: ifPair(x, y, `abs(${y} - ${x})`),
    /** The lesser reading, or 0 for a pair. */
    exclusion: `least(${x}, ${y}, 0)`,
  })),
};

export type KeyName = DimensionName | keyof typeof KEYS;

/**
 * `of` is a message's part in it, or NULL for none, and may use the keys in `reads`. The same function then `merge`s
 * messages and partial results.
 */
export type Aggregate = { of: string; merge: "sum" | "min" | "max" | "bit_or"; reads?: KeyName[] };

const sum = (of: string, ...reads: KeyName[]): Aggregate => ({ of, merge: "sum", reads });

export const THRESHOLD = `case chapter ${CHAPTERS.map((chapter) => `when ${chapter} then ${BOSS_THRESHOLDS[chapter] * SCALE}`).join(" ")} end`;

const ifComposite = (value: string): string => ifPair("det_composite", "bay_composite", value);
const reaches = (score: string): string => `${score} >= ${THRESHOLD}`;

/** `reached` holds three sets of chapters, as bits: played, and where each scorer reached the threshold. */
export const REACHED_SHIFTS = {
  played: 0,
  deterministic: CHAPTERS.length + 1,
  bayesian: 2 * (CHAPTERS.length + 1),
};

const reachedBits = `1 + (${reaches("det_composite")})::int * ${1 << REACHED_SHIFTS.deterministic}
  + (${reaches("bay_composite")})::int * ${1 << REACHED_SHIFTS.bayesian}`;

export const AGGREGATES = {
  messages: sum("1"),
  sessions: sum("opens::int"),
  timed: sum("(latency >= 0)::int"),
  /** The hours of the day with a usable latency, as bits. */
  timedHours: { of: "if(latency >= 0, 1::int << hour, null)", merge: "bit_or" },
  totalLatency: sum("greatest(latency, 0)"),
  firstStamp: { of: "stamp", merge: "min" },
  lastStamp: { of: "stamp", merge: "max" },
  firstDebut: { of: "if(continues, null, stamp)", merge: "min" },
  firstOpening: { of: "if(opens, stamp, null)", merge: "min" },
  reached: { of: ifComposite(`(${reachedBits}) << chapter`), merge: "bit_or" },
  deterministicReached: { of: ifComposite(`if(${reaches("det_composite")}, stamp, null)`), merge: "min" },
  bayesianReached: { of: ifComposite(`if(${reaches("bay_composite")}, stamp, null)`), merge: "min" },
  deterministicPeak: { of: ifComposite("det_composite"), merge: "max" },
  bayesianPeak: { of: ifComposite("bay_composite"), merge: "max" },
  recomposedPeak: { of: "recomposedDelta + det_composite", merge: "max", reads: ["recomposedDelta"] },
  recomposed_difference: sum("recomposedDelta", "recomposedDelta"),
  recomposed_differenceSquared: sum("recomposedDelta * recomposedDelta", "recomposedDelta"),
  recomposed_product: sum("recomposedDelta * det_composite", "recomposedDelta"),
  recomposed_absolute: sum("abs(recomposedDelta)", "recomposedDelta"),
  ...ofEachMetric((_x, _y, metric): Record<MomentName, Aggregate> => {
    const [base, delta] = [`${metric}_base`, `${metric}_delta`] as const;
    return {
      pairs: sum(`(${delta} is not null)::int`, delta),
      deterministic: sum(base, base),
      deterministicSquared: sum(`${base} * ${base}`, base),
      difference: sum(delta, delta),
      differenceSquared: sum(`${delta} * ${delta}`, delta),
      product: sum(`${base} * ${delta}`, base, delta),
      absolute: sum(`abs(${delta})`, delta),
      within5: sum(`(abs(${delta}) < ${5 * SCALE})::int`, delta),
      within10: sum(`(abs(${delta}) < ${10 * SCALE})::int`, delta),
    };
  }),
} satisfies Record<string, Aggregate>;

export type AggregateName = keyof typeof AGGREGATES;

export function momentsOf<Name extends MomentName = MomentName>(
  metrics: readonly Metric[],
  names: readonly Name[] = MOMENT_NAMES as readonly MomentName[] as Name[],
): OfEachMetric<Name>[] {
  return metrics.flatMap((metric) => names.map((name) => `${metric}_${name}` as const));
}

/** The moments that depend on the Bayesian score. */
export const GAP_MOMENTS = ["difference", "differenceSquared", "product", "absolute"] as const;
export const RECOMPOSED_MOMENTS = GAP_MOMENTS.map((name) => `recomposed_${name}` as const);
