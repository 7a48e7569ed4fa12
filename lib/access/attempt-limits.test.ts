import { expect, test } from "vitest";
import { MINUTE_MS } from "@/lib/time/units";
import { minutesToWait } from "./attempt-limits";

const attempt = (emailDigest, address, minute) => ({
  emailDigest,
  address,
  at: new Date(minute * MINUTE_MS),
});
const times = (count, make) => Array.from({ length: count }, (_, index) => make(String(index)));

test("an account gets ten attempts in fifteen minutes, from wherever they come", () => {
  const earlier = times(10, (address) => attempt("a", address, 0));
  expect(minutesToWait(attempt("a", "new", 4), earlier.slice(1))).toBe(0);
  expect(minutesToWait(attempt("a", "new", 4), earlier)).toBe(11);
  expect(minutesToWait(attempt("a", "new", 15), earlier)).toBe(0);
  expect(minutesToWait(attempt("b", "new", 4), earlier)).toBe(0);
});

test("an address gets fifty, on whichever accounts", () => {
  const earlier = times(50, (email) => attempt(email, "office", 0));
  expect(minutesToWait(attempt("new", "office", 1), earlier)).toBe(14);
  expect(minutesToWait(attempt("new", "home", 1), earlier)).toBe(0);
});

test("everyone together gets 120 a minute", () => {
  const earlier = times(120, (name) => attempt(name, name, 0));
  expect(minutesToWait(attempt("new", "new", 0.5), earlier)).toBe(1);
  expect(minutesToWait(attempt("new", "new", 1), earlier)).toBe(0);
});
