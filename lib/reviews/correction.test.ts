import fc from "fast-check";
import { expect, test } from "vitest";
import { correctionOf } from "./correction";

const FROZEN = [
  [10, 50, 51],
  [20, 50, 52],
  [20, 50, 52],
  [30, 50, 53],
];

test.each([
  [
    "a changed score",
    [
      [10, 50, 51],
      [20, 50, 52],
      [20, 50, 52],
      [30, 50, 54],
    ],
    0,
    "changed",
  ],
  ["a changed score that is due for pruning", [[10, 49, 51], ...FROZEN.slice(1)], 99, "changed"],
  ["one of two repeats deleted", FROZEN.toSpliced(1, 1), 0, "removed"],
  ["a deletion just past the pruned stretch", FROZEN.slice(3), 20, "removed"],
  ["a message added in between", FROZEN.toSpliced(1, 0, [15, 60, 60]), 0, "added"],
  ["a new message in the same instant as the last", [...FROZEN, [30, 60, 60]], 0, null],
])("%s", (_, current, prunedBefore, correction) => {
  expect(correctionOf(FROZEN, current, prunedBefore)).toBe(correction);
});

test("pruning and later messages are never a correction, and a change to a kept message always is", () => {
  const message = fc.tuple(fc.nat(50), fc.nat(3), fc.nat(3));
  fc.assert(
    fc.property(
      fc.array(message, { minLength: 1 }),
      fc.array(message),
      fc.nat(60),
      fc.nat(),
      (given, later, horizon, pick) => {
        const frozen = given.toSorted((a, b) => a[0] - b[0]);
        const kept = frozen.filter(([at]) => at >= horizon);
        const fresh = later.map(([at, ...scores]) => [at + 51, ...scores]);
        expect(correctionOf(frozen, [...kept, ...fresh], horizon)).toBeNull();
        const changed = kept.map((each, index) => (index === pick % kept.length ? each.with(2, 9) : each));
        expect(correctionOf(frozen, [...changed, ...fresh], horizon)).toBe(
          kept.length > 0 ? "changed" : null,
        );
      },
    ),
  );
});
