import { expect, test } from "vitest";
import { sequenceFor, sequenceWidth } from "@/lib/stats/confidence-sequence";

// The width is where the normal mixture's likelihood ratio reaches 1 / alpha. SciPy 1.18, with rho2 as in the docs:
// brentq(lambda z: norm.logpdf(z, 0, sqrt(1 + n * rho2)) - norm.logpdf(z) + log(alpha), 0, 100)
test.each([
  { players: 95, treatments: 1, width: 6.840904173595331 },
  { players: 5_000, treatments: 1, width: 3.035208990376245 },
  { players: 100_000, treatments: 1, width: 3.3368575337865987 },
  { players: 2_000, treatments: 2, width: 3.36157822349066 },
])(
  "the width for $players players and $treatments treatments matches SciPy",
  ({ players, treatments, width }) => {
    expect(sequenceWidth(players, sequenceFor(5_000, treatments))).toBeCloseTo(width, 10);
  },
);
