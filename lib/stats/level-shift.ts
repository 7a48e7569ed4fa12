import tCdf from "@stdlib/stats-base-dists-t-cdf";

type Observation = { value: number; weight: number };

/** Observations `from` (included) `to` (not) sit at another level. `p` allows for every window tried. */
type LevelShift = { from: number; to: number; p: number };

const MIN_BEFORE = 2;
const MIN_OUTSIDE = 5;
const MAX_AUTOCORRELATION = 0.8;

function weightedMean(series: readonly Observation[]): number {
  const weight = series.reduce((sum, point) => sum + point.weight, 0);
  return series.reduce((sum, point) => sum + point.weight * point.value, 0) / weight;
}

/** The weighted squares that a straight line through the series accounts for. */
function explainedByLine(series: readonly Observation[], mean: number): number {
  const middle = weightedMean(series.map(({ weight }, value) => ({ value, weight })));
  const shared = series.reduce(
    (sum, { value, weight }, at) => sum + weight * (at - middle) * (value - mean),
    0,
  );
  return shared ** 2 / series.reduce((sum, { weight }, at) => sum + weight * (at - middle) ** 2, 0);
}

function bestWindow(
  series: readonly Observation[],
  mean: number,
): { from: number; to: number; explained: number; tried: number } {
  const total = series.reduce((sum, point) => sum + point.weight, 0);
  const best = { from: 0, to: 0, explained: 0, tried: 0 };
  for (let from = MIN_BEFORE; from < series.length; from++) {
    let [weight, excess] = [0, 0];
    for (let to = from + 1; to <= series.length && series.length - (to - from) >= MIN_BEFORE; to++) {
      weight += series[to - 1]!.weight;
      excess += series[to - 1]!.weight * (series[to - 1]!.value - mean);
      const explained = (excess ** 2 * total) / (weight * (total - weight));
      if (explained > best.explained) Object.assign(best, { from, to, explained });
      best.tried++;
    }
  }
  return best;
}

/**
 * The window whose level differs most from the rest, by a two-sample t-test with Bonferroni's correction.
 * The same players return day after day, so the variance is widened for autocorrelation. A steady drift is no shift.
 */
export function findLevelShift(series: readonly Observation[]): LevelShift | undefined {
  if (series.length <= MIN_OUTSIDE) return undefined;
  const mean = weightedMean(series);
  const { from, to, explained, tried } = bestWindow(series, mean);
  if (to === 0 || explained <= explainedByLine(series, mean)) return undefined;

  const isInside = (at: number): boolean => at >= from && at < to;
  const [inside, outside] = [
    weightedMean(series.slice(from, to)),
    weightedMean(series.filter((_, at) => !isInside(at))),
  ];
  const residuals = series.map(
    ({ value, weight }, at) => Math.sqrt(weight) * (value - (isInside(at) ? inside : outside)),
  );
  const squares = residuals.reduce((sum, residual) => sum + residual ** 2, 0);
  if (squares === 0) return { from, to, p: 0 };

  const lagged =
    residuals.reduce((sum, residual, at) => sum + residual * (residuals[at - 1] ?? 0), 0) / squares;
  const autocorrelation = Math.max(0, Math.min(MAX_AUTOCORRELATION, lagged));
  const freedom = series.length - 2;
  const variance = ((squares / freedom) * (1 + autocorrelation)) / (1 - autocorrelation);
  return { from, to, p: Math.min(1, 2 * tried * tCdf(-Math.sqrt(explained / variance), freedom)) };
}
