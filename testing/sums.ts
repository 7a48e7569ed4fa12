import { sum } from "d3-array";
import { NO_REGRESSION_SUMS } from "@/lib/stats/regression";

// The sums that the statistics take, worked out from plain lists.

export function ratioSums(players: [y: number, d: number][]) {
  const total = (term) => sum(players, ([y, d]) => term(y, d));
  return {
    players: players.length,
    contributors: total((_, d) => d > 0),
    ...{ y: total((y) => y), d: total((_, d) => d) },
    ...{ yy: total((y) => y * y), yd: total((y, d) => y * d), dd: total((_, d) => d * d) },
  };
}

/** Each player is y, d and the covariates. */
export function regressionSums(players: number[][], weights = players.map(() => 1)) {
  const sums = [...NO_REGRESSION_SUMS];
  for (const [index, player] of players.entries()) {
    const terms = [1, ...player].map((term) => term * weights[index]);
    let at = 0;
    for (const term of [1, Number(player[1] > 0), Number(player[2] > 0), ...terms]) sums[at++] += term;
    for (let a = 0; a < terms.length; a++) for (let b = 0; b <= a; b++) sums[at++] += terms[a] * terms[b];
  }
  return sums;
}

/** Of pairs of scores in points. */
export function momentsOf(pairs: [deterministic: number, bayesian: number][]) {
  const hundredths = pairs.map(([x, y]) => [Math.round(100 * x), Math.round(100 * y) - Math.round(100 * x)]);
  const total = (term) => sum(hundredths, ([x, d]) => term(x, d));
  return {
    pairs: pairs.length,
    ...{ deterministic: total((x) => x), deterministicSquared: total((x) => x * x) },
    ...{
      difference: total((_, d) => d),
      differenceSquared: total((_, d) => d * d),
      product: total((x, d) => x * d),
    },
    absolute: total((_, d) => Math.abs(d)),
    ...{ within5: total((_, d) => Math.abs(d) < 500), within10: total((_, d) => Math.abs(d) < 1000) },
  };
}
