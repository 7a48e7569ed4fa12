import { sum } from "d3-array";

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

/** Of the players whose earlier rate is known. */
export function covariateSums(players: [y: number, d: number, rate: number][]) {
  const known = players.filter(([, , rate]) => !Number.isNaN(rate));
  const total = (term) => sum(known, ([y, d, rate]) => term(y, d, d * rate));
  return {
    ...{ p: total((_y, _d, p) => p), d: total((_, d) => d), pp: total((_y, _d, p) => p * p) },
    ...{ pd: total((_, d, p) => p * d), dd: total((_, d) => d * d) },
    ...{ py: total((y, _, p) => p * y), dy: total((y, d) => d * y) },
  };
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
