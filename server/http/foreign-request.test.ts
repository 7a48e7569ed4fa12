import { expect, test } from "vitest";
import { readSettings } from "@/server/settings";
import { callerAddress, whyForeign } from "./foreign-request";

const LOCAL = readSettings({});
const ATTACHED = readSettings({ DATABASE_URL: "postgres://127.0.0.1/game" });
const PROXIED = readSettings({ SHADOWBOARD_PUBLIC_URL: "https://board.example.com/" });

test.each([
  [LOCAL, "GET", { host: "localhost:3000" }],
  [LOCAL, "POST", { host: "[::1]:3000", origin: "http://[::1]:3000" }],
  [ATTACHED, "GET", { host: "board.example.com" }],
  [
    ATTACHED,
    "POST",
    { host: "app", "x-forwarded-host": "board.example.com", origin: "https://board.example.com" },
  ],
  [PROXIED, "POST", { host: "127.0.0.1:3000", origin: "https://board.example.com" }],
])("answers its own pages (%#)", (settings, method, headers) => {
  expect(whyForeign({ method, headers }, settings)).toBeUndefined();
});

test.each([
  [LOCAL, "GET", { host: "127.0.0.1.example.com" }, /only as localhost/],
  [LOCAL, "GET", {}, /only as localhost/],
  [LOCAL, "GET", { host: "127.0.0.1:3000", "x-forwarded-host": "board.example.com" }, /only as localhost/],
  [LOCAL, "GET", { host: "localhost:3000", origin: "https://other.example.com" }, /another site/],
  [LOCAL, "POST", { host: "localhost:3000", origin: "http://localhost:8080" }, /another site/],
  [ATTACHED, "POST", { host: "board.example.com", origin: "https://other.example.com" }, /another site/],
  [PROXIED, "POST", { host: "127.0.0.1:3000", origin: "null" }, /another site/],
])("refuses what comes from elsewhere (%#)", (settings, method, headers, reason) => {
  expect(whyForeign({ method, headers }, settings)).toMatch(reason);
});

test.each([
  ["no proxy", ATTACHED, "127.0.0.1", "192.0.2.1", "127.0.0.1"],
  [
    "a plain public address",
    readSettings({ SHADOWBOARD_PUBLIC_URL: "http://board:3000" }),
    "10.0.0.9",
    "192.0.2.1",
    "10.0.0.9",
  ],
  ["a proxy that appends", PROXIED, "::ffff:10.0.0.2", "192.0.2.1, 198.51.100.4", "198.51.100.4"],
  ["a proxy that sends none", PROXIED, "127.0.0.1", undefined, "127.0.0.1"],
  ["a caller who goes around the proxy", PROXIED, "203.0.113.7", "192.0.2.1", "203.0.113.7"],
])("the caller's address with %s", (_, settings, peer, forwarded, address) => {
  expect(callerAddress({ headers: { "x-forwarded-for": forwarded } }, peer, settings)).toBe(address);
});
