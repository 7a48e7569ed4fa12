import betaPdf from "@stdlib/stats-base-dists-beta-pdf";
import betaQuantile from "@stdlib/stats-base-dists-beta-quantile";
import { posteriorMean, posteriorSd } from "@/lib/state/derived";
import type { Beta } from "@/lib/state/document";
import type { Interval } from "@/lib/stats/estimate";

const TAIL = 0.025;
/** The quantile is NaN for a parameter near the smallest double. */
const LEAST = 1e-9;

/** The central 95% of a Beta. */
export function credibleInterval({ alpha, beta }: Beta): Interval {
  const quantile = (share: number): number =>
    betaQuantile(share, Math.max(alpha, LEAST), Math.max(beta, LEAST));
  return [quantile(TAIL), quantile(1 - TAIL)];
}

/** Each share of a Dirichlet is itself a Beta. Null where a weight is zero or all of the total. */
export function shareInterval(weight: number, total: number): Interval | null {
  return weight > 0 && weight < total ? credibleInterval({ alpha: weight, beta: total - weight }) : null;
}

const EVEN_STEPS = 40;
const STEPS_AROUND_MEAN = 12;
const SDS_AROUND_MEAN = 4;

/** Where to draw a density: evenly, and closely around the mean, so that a narrow peak is not missed. */
export function densityGrid(posterior: Beta, ...marks: number[]): number[] {
  const [mean, step] = [
    posteriorMean(posterior),
    (SDS_AROUND_MEAN * posteriorSd(posterior)) / STEPS_AROUND_MEAN,
  ];
  const even = Array.from({ length: EVEN_STEPS + 1 }, (_, index) => index / EVEN_STEPS);
  const close = Array.from(
    { length: 2 * STEPS_AROUND_MEAN + 1 },
    (_, index) => mean + (index - STEPS_AROUND_MEAN) * step,
  );
  return [...new Set([...even, ...close, ...marks])].filter((x) => x >= 0 && x <= 1).sort((a, b) => a - b);
}

/** Null where the density is infinite. */
export function densityAt({ alpha, beta }: Beta, x: number): number | null {
  const density = betaPdf(x, alpha, beta);
  return Number.isFinite(density) ? Number(density.toPrecision(4)) : null;
}
