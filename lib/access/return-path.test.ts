import fc from "fast-check";
import { expect, test } from "vitest";
import { returnPath } from "./return-path";

test.each([
  ["/players?chapter=2&_rsc=1a2b", "/players?chapter=2"],
  ["https://other.example.com/players", "/"],
  ["//other.example.com", "/"],
  ["/\\other.example.com", "/"],
  ["/.//other.example.com", "/"],
  ["javascript:alert(1)", "/"],
  [undefined, "/"],
])("%s returns to %s", (asked, path) => {
  expect(returnPath(asked)).toBe(path);
});

test("a browser never leaves the site by following it", () => {
  const site = "https://shadowboard.example.com";
  const piece = fc.constantFrom(
    "/",
    "\\",
    ".",
    "..",
    ":",
    "@",
    "\t",
    "%2f",
    "?",
    "http:",
    "other.example.com",
  );
  fc.assert(
    fc.property(fc.array(piece), (pieces) => new URL(returnPath(pieces.join("")), site).origin === site),
    { numRuns: 2_000 },
  );
});
