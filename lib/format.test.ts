import fc from "fast-check";
import { expect, test } from "vitest";
import { typedNumber } from "@/lib/input-fields";
import {
  formatAs,
  formatBeside,
  formatChange,
  formatChangeBetween,
  formatInterval,
  formatTick,
  plural,
} from "./format";

test.each([
  ["count", 1234567, "1,234,567"],
  ["points", 39.666, "39.7"],
  ["points", -0.04, "0.0"],
  ["signed", 2.5, "+2.5"],
  ["signed", -2.5, "−2.5"],
  ["signed", 0.04, "0.0"],
  ["share", 0.1234, "12.3%"],
  ["share", 0, "0.0%"],
  ["share", 1, "100.0%"],
  ["share", 1e-7, "<0.1%"],
  ["share", 1 - 1e-7, ">99.9%"],
  ["shareChange", -0.021, "−2.1 pts"],
  ["relative", 0.05, "+5.0%"],
  ["ms", 1000, "1,000.0 ms"],
  ["p", 0.0004, "<0.001"],
  ["p", 0.27, "0.270"],
])("%s writes %d as %s", (name, value, text) => {
  expect(formatAs(name, value)).toBe(text);
});

test.each([null, undefined, Number.NaN, Number.POSITIVE_INFINITY])(
  "%s is a dash, never a number",
  (value) => {
    for (const name of ["count", "signed", "share", "ms", "p"]) expect(formatAs(name, value)).toBe("–");
  },
);

test("points read back to within their rounding", () => {
  fc.assert(
    fc.property(fc.double({ min: -1e6, max: 1e6, noNaN: true }), (value) => {
      const read = Number(formatAs("signed", value).replace("−", "-").replaceAll(",", ""));
      expect(Math.abs(read - value)).toBeLessThanOrEqual(0.050001);
    }),
  );
});

test("a share changes in points, and a change too small to show is called none", () => {
  expect(formatChange("share", 0.2 - 0.23)).toBe("−3.0 pts");
  expect(formatChange("ms", 1.25)).toBe("+1.3 ms");
  expect(formatChange("signed", -1)).toBe("−1.0");
  expect(formatChange("points", 0.01)).toBe("No change");
});

test("intervals, ticks and plurals", () => {
  expect(formatInterval([-0.6, 0.1], "signed")).toBe("−0.6 to +0.1");
  expect([formatTick("share", 0.07), formatTick("count", 5000), formatTick("ms", 1500)]).toEqual([
    "7%",
    "5K",
    "1,500",
  ]);
  expect([plural(1, "player"), plural(1200, "player")]).toEqual(["1 player", "1,200 players"]);
});

test("rounding never contradicts itself", () => {
  expect(formatChangeBetween("points", 2.74, 2.66)).toBe("No change");
  expect(formatChangeBetween("points", 2.74, 2.76)).toBe("+0.1");
  expect(formatChangeBetween("share", 0.2344, 0.2005)).toBe("−3.3 pts");
  expect(formatChangeBetween("count", 1200, 3400)).toBe("+2,200");
  expect(formatBeside("share", 0.7003, [0.7])).toBe("70.03%");
  expect(formatBeside("share", 0.7, [0.7])).toBe("70.0%");
  expect(formatBeside("ms", 14.996, [15])).toBe("14.996 ms");
  expect(formatBeside("shareChange", -0.0002, [0])).toBe("−0.02 pts");
  expect(formatBeside("number", 4.2, [5])).toBe("4.20");
});

test("a field takes a number as a page prints it, and no decimal comma", () => {
  const read = (text: string) => typedNumber({ min: -1e7, max: 1e7 }).safeParse(text).data;
  expect(["5,000", "1,234,567.5", "−2.5", "+3"].map(read)).toEqual([5000, 1234567.5, -2.5, 3]);
  expect(["5,5", "0,500", "12,34,567"].map(read)).toEqual([undefined, undefined, undefined]);
});
