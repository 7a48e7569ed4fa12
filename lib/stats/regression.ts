import { range, sum } from "d3-array";
import { type ArmEstimate, beyondNoise } from "@/lib/stats/measure";
import { measureRatio, type RatioSums } from "@/lib/stats/ratio";

// Regression adjustment of a ratio of sums y / d (Lin, 2013; Deng, Knoblich and Lu, 2018). Each player's residual
// y − ratio · d is regressed on covariates that were fixed before assignment, with one set of slopes for all arms.

export const COVARIATES = 6;

/** With fewer players who have a history, a fit would add more noise than it takes out. */
const MIN_WITH_HISTORY = 10 * COVARIATES;

/** A player's terms are 1, y, d and the covariates, each times their weight. The first covariate is 0 without a history. */
export const TERMS = 3 + COVARIATES;
const [ONE, Y, D, X] = [0, 1, 2, 3];

/** The pairs of terms whose products are summed. */
export const PRODUCTS: [number, number][] = range(TERMS).flatMap((a) =>
  range(a + 1).map((b): [number, number] => [a, b]),
);

/** Over players: their number, those with d above 0, those with a history, each term, and each of `PRODUCTS`. */
export type RegressionSums = readonly number[];
const [PLAYERS, CONTRIBUTORS, WITH_HISTORY, FIRST_TERM] = [0, 1, 2, 3];

export const NO_REGRESSION_SUMS: RegressionSums = Array(FIRST_TERM + TERMS + PRODUCTS.length).fill(0);

const total = (sums: RegressionSums, term: number): number => sums[FIRST_TERM + term]!;

function product(sums: RegressionSums, a: number, b: number): number {
  return a < b ? product(sums, b, a) : sums[FIRST_TERM + TERMS + (a * (a + 1)) / 2 + b]!;
}

export function plainSums(sums: RegressionSums): RatioSums {
  return {
    ...{ players: sums[PLAYERS]!, contributors: sums[CONTRIBUTORS]!, y: total(sums, Y), d: total(sums, D) },
    ...{ yy: product(sums, Y, Y), yd: product(sums, Y, D), dd: product(sums, D, D) },
  };
}

const EACH = range(COVARIATES);

/** One arm's covariates about their means: their products with each other, and with the residual. */
type Centred = { means: number[]; squares: number[][]; withResidual: number[] };

function centre(sums: RegressionSums): Centred {
  const ratio = total(sums, Y) / total(sums, D) || 0;
  const means = EACH.map((x) => total(sums, X + x) / total(sums, ONE) || 0);
  const residual = (term: number): number => product(sums, term, Y) - ratio * product(sums, term, D);
  const about = (x: number, term: number): number =>
    product(sums, X + x, term) - means[x]! * product(sums, ONE, term);
  return {
    means,
    squares: EACH.map((a) => EACH.map((b) => about(a, X + b) - means[b]! * about(a, ONE))),
    withResidual: EACH.map((x) => residual(X + x) - means[x]! * residual(ONE)),
  };
}

/** Least squares by Gauss–Jordan elimination. A covariate that adds nothing to those before it gets no slope. */
function fitSlopes(arms: readonly RegressionSums[]): number[] {
  const centred = arms.map(centre);
  const rows = EACH.map((a) => [
    ...EACH.map((b) => sum(centred, ({ squares }) => squares[a]![b])),
    sum(centred, ({ withResidual }) => withResidual[a]),
  ]);
  const isUsed = rows.map((pivot, x) => {
    const size = sum(arms, (sums) => product(sums, X + x, X + x));
    if (beyondNoise(pivot[x]!, size) === 0) return false;
    for (const row of rows.filter((other) => other !== pivot)) {
      const factor = row[x]! / pivot[x]!;
      for (const column of row.keys()) row[column]! -= factor * pivot[column]!;
    }
    return true;
  });
  return rows.map((row, x) => (isUsed[x] ? row[COVARIATES]! / row[x]! : 0));
}

/** `inflation` pays for the slopes twice: they shrink the residuals, and are themselves uncertain. */
export type Model = { slopes: number[]; inflation: number };

export function fitModel(arms: readonly RegressionSums[]): Model {
  const contributors = sum(arms, (sums) => sums[CONTRIBUTORS]);
  const withHistory = sum(arms, (sums) => sums[WITH_HISTORY]);
  if (Math.min(contributors, withHistory) < MIN_WITH_HISTORY)
    return { slopes: EACH.map(() => 0), inflation: 1 };
  const slopes = fitSlopes(arms);
  return { slopes, inflation: contributors / (contributors - 2 * slopes.filter(Boolean).length) };
}

/** Each arm's ratio as it would be if all arms' players had had the same past. */
export function adjustRatios(arms: readonly RegressionSums[], model = fitModel(arms)): ArmEstimate[] {
  const { slopes, inflation } = model;
  const weight = sum(arms, (sums) => total(sums, ONE));
  const pooledMeans = EACH.map((x) => sum(arms, (sums) => total(sums, X + x)) / weight);
  const predicted = (values: number[]): number => sum(slopes, (slope, x) => slope * values[x]!);
  return arms.map((sums) => {
    const plain = measureRatio(plainSums(sums));
    if (plain.status === "absent") return plain;
    const { means, squares, withResidual } = centre(sums);
    const d = total(sums, D);
    const value = plain.value - ((predicted(means) - predicted(pooledMeans)) * total(sums, ONE)) / d;
    if (plain.status === "imprecise") return { ...plain, value };
    const explained = 2 * predicted(withResidual) - predicted(squares.map(predicted));
    const left = plain.variance - (explained * plain.players) / (plain.players - 1) / d ** 2;
    return { ...plain, value, variance: beyondNoise(left, plain.variance) * inflation };
  });
}
