import tCdf from "@stdlib/stats-base-dists-t-cdf";
import { greatest, least, pairs, sum } from "d3-array";

type Observation = { value: number; weight: number };

/** Observations `from` (included) `to` (not) sit at one level. */
export type Run = { from: number; to: number };

const MIN_OBSERVATIONS = 6;
/** Each window cuts at most twice, so this many separate incidents can be found. */
const MAX_WINDOWS = 5;
const MAX_AUTOCORRELATION = 0.8;

function levelOf(series: readonly Observation[]): Observation {
  const weight = sum(series, (point) => point.weight);
  return { weight, value: sum(series, (point) => point.weight * point.value) / weight };
}

/** The weighted squares that a straight line through the series accounts for. */
function explainedByLine(series: readonly Observation[], mean: number): number {
  const middle = levelOf(series.map(({ weight }, value) => ({ value, weight }))).value;
  const shared = sum(series, ({ value, weight }, at) => weight * (at - middle) * (value - mean));
  return shared ** 2 / sum(series, ({ weight }, at) => weight * (at - middle) ** 2);
}

/** The window of a run whose level differs most from the rest of it, unless a steady drift fits better. */
function bestWindow(all: readonly Observation[], run: Run): Run & { explained: number } {
  const series = all.slice(run.from, run.to);
  const { value: mean, weight: total } = levelOf(series);
  const best = { ...run, explained: 0 };
  for (let from = 1; from < series.length; from++) {
    let [weight, excess] = [0, 0];
    for (let to = from + 1; to <= series.length; to++) {
      weight += series[to - 1]!.weight;
      excess += series[to - 1]!.weight * (series[to - 1]!.value - mean);
      const explained = (excess ** 2 * total) / (weight * (total - weight));
      if (explained > best.explained)
        Object.assign(best, { from: run.from + from, to: run.from + to, explained });
    }
  }
  return best.explained > explainedByLine(series, mean) ? best : { ...run, explained: 0 };
}

const runsBetween = (cuts: number[]): Run[] => pairs(cuts, (from, to) => ({ from, to }));

/** The cut whose two sides differ least, with the p-value of their t-test. */
function weakestCut(series: readonly Observation[], cuts: number[]): { cut: number; p: number } | undefined {
  const runs = runsBetween(cuts).map((run) => ({ ...run, ...levelOf(series.slice(run.from, run.to)) }));
  const residuals = runs.flatMap((run) =>
    series.slice(run.from, run.to).map(({ value, weight }) => Math.sqrt(weight) * (value - run.value)),
  );
  const squares = sum(residuals, (residual) => residual ** 2);
  const lagged = sum(residuals, (residual, at) => residual * (residuals[at - 1] ?? 0)) / squares || 0;
  const autocorrelation = Math.max(0, Math.min(MAX_AUTOCORRELATION, lagged));
  const freedom = series.length - runs.length;
  const variance = ((squares / freedom) * (1 + autocorrelation)) / (1 - autocorrelation);
  const steps = pairs(runs, (a, b) => ({
    cut: b.from,
    explained: (a.value - b.value) ** 2 / (1 / a.weight + 1 / b.weight),
  }));
  const weakest = least(steps, ({ explained }) => explained);
  // With no freedom left, or no step at all, the test gives NaN.
  const p = weakest && 2 * tCdf(-Math.sqrt(weakest.explained / variance), freedom);
  return weakest && { cut: weakest.cut, p: Number.isNaN(p) ? 1 : p! };
}

/**
 * Cuts a series into runs at different levels, by circular binary segmentation (Olshen et al., 2004). It first makes
 * too many cuts, so that one incident cannot pass for noise and hide another, and then takes back each that fails a
 * t-test at `alpha`, with Bonferroni's correction for every window. The same players return day after day, so the
 * variance is widened for autocorrelation.
 */
export function findLevels(series: readonly Observation[], alpha: number): Run[] {
  let cuts: number[] = [0, series.length];
  for (let windows = 0; windows < MAX_WINDOWS && series.length >= MIN_OBSERVATIONS; windows++) {
    const best = greatest(
      runsBetween(cuts).map((run) => bestWindow(series, run)),
      ({ explained }) => explained,
    );
    if (!best?.explained) break;
    cuts = [...new Set([...cuts, best.from, best.to])].sort((a, b) => a - b);
  }
  const tried = (series.length * (series.length - 1)) / 2;
  for (
    let weakest = weakestCut(series, cuts);
    weakest && weakest.p * tried > alpha;
    weakest = weakestCut(series, cuts)
  )
    cuts.splice(cuts.indexOf(weakest.cut), 1);
  return runsBetween(cuts);
}
