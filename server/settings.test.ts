import { expect, test } from "vitest";
import { readSettings } from "./settings";

test.each([
  [{}, false],
  [{ DATABASE_URL: "" }, false],
  [{ SHADOWBOARD_PUBLIC_URL: "http://localhost:8080" }, false],
  [{ SHADOWBOARD_PUBLIC_URL: "https://board.example.com" }, true],
  [{ DATABASE_URL: "postgres://127.0.0.1/game" }, true],
])("with %o, sign-in is %s", (variables, needed) => {
  expect(readSettings(variables).needsSignIn).toBe(needed);
});

test("a link template keeps its placeholder", () => {
  const template = "https://admin.example.com/players/{player}";
  expect(readSettings({ SHADOWBOARD_PLAYER_URL: template }).playerUrl).toBe(template);
});

test.each([
  ["SHADOWBOARD_PLAYER_URL", "javascript:{player}", "must be an http or https address"],
  ["SHADOWBOARD_MESSAGE_URL", "https://admin.example.com/{player}", "must contain {message}"],
  ["SHADOWBOARD_PUBLIC_URL", "board.example.com", "must be an http or https address"],
  ["SHADOWBOARD_PUBLIC_URL", "https://example.com/board", "must have no path"],
])("%s=%s is refused", (name, value, problem) => {
  expect(() => readSettings({ [name]: value })).toThrow(`${name} ${problem}`);
});
