import { randomLcg, randomNormal } from "d3-random";
import fc from "fast-check";
import { expect, test } from "vitest";
import { estimateFigure, sampleOf } from "@/lib/agreement/estimate-figure";
import { FIGURE_NAMES } from "@/lib/stats/pair-figures";
import { momentsOf } from "@/testing/sums";

function sample(pairs: [group: number, x: number, y: number][], players: number) {
  const byGroup = Array.from({ length: 32 }, () => []);
  for (const [group, ...scores] of pairs) byGroup[group].push(scores);
  const groups = byGroup.map(momentsOf);
  return sampleOf(groups, () => players);
}

// Deterministic scores have variance 9² + 2² = 85. Differences are independent of them, normal with mean 1 and variance 2.5² + 1.5² = 8.5.
const TRUTH = {
  bias: 1,
  // The folded normal's mean, σ√(2/π)·exp(−μ²/2σ²) + μ·erf(μ/σ√2), from Python's math module.
  mae: 2.461723,
  rmse: Math.sqrt(9.5),
  lowerLimit: 1 - 1.96 * Math.sqrt(8.5),
  pearson: Math.sqrt(85 / 93.5),
  concordance: (2 * 85) / (85 + 93.5 + 1),
  // Φ(4/σ) − Φ(−6/σ), likewise.
  within5: 0.895171,
};

test("95% intervals cover the truth 92–98% of the time, with 300 players of uneven activity", () => {
  const RUNS = 800;
  const random = randomLcg(0.42);
  const noise = randomNormal.source(random)();
  const covered = Object.fromEntries(Object.keys(TRUTH).map((name) => [name, 0]));
  for (let run = 0; run < RUNS; run++) {
    const pairs = [];
    for (let player = 0; player < 300; player++) {
      const [group, level, lean] = [Math.floor(32 * random()), 50 + 9 * noise(), 1 + 2.5 * noise()];
      for (let left = Math.ceil(8 * Math.exp(noise())); left > 0; left--) {
        const deterministic = level + 2 * noise();
        pairs.push([group, deterministic, deterministic + lean + 1.5 * noise()]);
      }
    }
    const drawn = sample(pairs, 300);
    for (const [name, truth] of Object.entries(TRUTH)) {
      const [low, high] = estimateFigure(drawn, name).interval;
      if (low <= truth && truth <= high) covered[name] += 1 / RUNS;
    }
  }
  for (const [name, share] of Object.entries(covered)) {
    expect(share, name).toBeGreaterThanOrEqual(0.92);
    expect(share, name).toBeLessThanOrEqual(0.98);
  }
});

test("a scorer that is always 20 points high has r = 1 and a low concordance", () => {
  const shifted = sample(
    [30, 40, 50].map((score) => [0, score, score + 20]),
    1,
  );
  expect(estimateFigure(shifted, "pearson").value).toBe(1);
  // 2 × (200/3) / (2 × 200/3 + 20²)
  expect(estimateFigure(shifted, "concordance").value).toBeCloseTo(0.25, 12);
});

test("every figure is a finite number inside its interval, or has a reason", () => {
  const score = fc.oneof(
    fc.constantFrom(0, 50, 100),
    fc.nat(10_000).map((hundredths) => hundredths / 100),
  );
  fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.nat(31), score, score), { maxLength: 60 }),
      fc.nat(60),
      (pairs, players) => {
        for (const name of FIGURE_NAMES) {
          const { value, interval, reason } = estimateFigure(sample(pairs, players), name);
          expect(Boolean(reason)).toBe(interval === null);
          expect([value ?? 0, ...(interval ?? [])].every(Number.isFinite)).toBe(true);
          if (interval) expect(interval[0] <= value && value <= interval[1]).toBe(true);
        }
      },
    ),
  );
});
