import { expect, test } from "vitest";
import { neededToClear } from "@/lib/gates/needed";

test("halving an interval takes four times the players", () => {
  expect(neededToClear({ value: 4.5, interval: [3.5, 5.5] }, [5], 100)).toContain("About 300 more players");
});

test("a range is settled by its nearer end", () => {
  expect(neededToClear({ value: 6, interval: [3, 9] }, [5, 15], 100)).toContain("About 800 more players");
});

test("an estimate on the limit gets no forecast", () => {
  expect(neededToClear({ value: 5, interval: [4, 6] }, [5], 100)).toContain("may not settle it");
});
