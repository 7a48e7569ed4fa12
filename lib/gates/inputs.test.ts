import { randomUUID } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { entryInput, limitsInput } from "@/lib/gates/inputs";
import { shownLimit } from "@/lib/gates/limit-fields";
import { DEFAULT_LIMITS, LIMIT_NAMES } from "@/lib/gates/limits";
import { recordOf } from "@/lib/records";

const shown = recordOf(LIMIT_NAMES, (name) => String(shownLimit(name, DEFAULT_LIMITS[name])));
const parseLimits = (typed: object) =>
  limitsInput.safeParse({ limits: { ...shown, ...typed }, basedOn: 0, reason: "why", key: randomUUID() });
const parseEntry = (criterion: string, value: string | null, note = "survey") =>
  entryInput.safeParse({ criterion, value, note, basedOn: null, key: randomUUID() });

test("the form as it is shown reads back as the limits in force", () => {
  expect(parseLimits({}).data?.limits).toEqual(DEFAULT_LIMITS);
  fc.assert(
    fc.property(fc.integer({ min: 0, max: 10_000 }), (hundredths) => {
      const stored = parseLimits({ spirals: String(hundredths / 100) }).data!.limits.spirals;
      expect(stored).toBe(hundredths / 10_000);
      expect(shownLimit("spirals", stored)).toBe(hundredths / 100);
    }),
  );
});

test.each([
  ["compositeMae", ""],
  ["compositeMae", "0x10"],
  ["compositePearson", "85"],
  ["alertMinimumSample", "5,00"],
  ["gate2Days", "2.5"],
  ["sessionMargin", "-5"],
  ["crisisShareHigh", "4"],
])("%s refuses %j at its field", (name, typed) => {
  expect(parseLimits({ [name]: typed }).error?.issues.map(({ path }) => path)).toEqual([["limits", name]]);
});

test("an entry is a percentage, or a yes or no, and needs a note", () => {
  expect(parseEntry("keep_chatting", " 72.5 % ").data?.value).toBe(0.725);
  expect(parseEntry("token_saving", "-4").data?.value).toBe(-0.04);
  expect(["yes", "no", null].map((answer) => parseEntry("ethics_review", answer).data?.value)).toEqual([
    1,
    0,
    null,
  ]);
  for (const refused of [
    parseEntry("keep_chatting", "101"),
    parseEntry("keep_chatting", ""),
    parseEntry("ethics_review", ""),
  ])
    expect(refused.error?.issues[0]?.path).toEqual(["value"]);
  expect(parseEntry("ethics_review", "yes", "  ").error?.issues[0]?.path).toEqual(["note"]);
});
