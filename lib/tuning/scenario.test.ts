import { expect, test } from "vitest";
import { readScenario } from "@/lib/tuning/scenario";
import { describeScenario } from "@/lib/tuning/wording";

test.each([
  ['{"margin": {"3": 1}}', 'scenario has no key "margin": it takes adjustments, weights, margins'],
  ['{"adjustments": [{}, {"ofset": 1}]}', 'scenario.adjustments.1 has no key "ofset"'],
  ['{"adjustments": [{"metric": "composite"}]}', 'adjustments.0.metric must be one of "intimacy"'],
  ['{"adjustments": [{"offset": "8"}]}', "adjustments.0.offset must be a number"],
  ['{"adjustments": [{"scale": 1e999}]}', "adjustments.0.scale must be a number from 0 to 10"],
  ['{"weights": {"trust": 0.4}}', "scenario.weights must add up to 1, not 1.15"],
  ['{"margins": {"6": 1}}', 'scenario.margins has no key "6"'],
  ['{"confirmMessages": 1.5}', "confirmMessages must be a whole number"],
  ["[]", "scenario must be an object"],
  ["{", "The scenario is not JSON"],
])("refuses %s", (text, message) => {
  expect(() => readScenario(text)).toThrow(message);
});

test("a scenario reads as sentences", () => {
  const scenario = readScenario(`{
    "adjustments": [
      { "metric": "trust", "chapter": 3, "offset": 8 },
      { "experience": "1-10", "scale": 1.05, "offset": -1 }
    ],
    "weights": { "intimacy": 0.3, "passion": 0.25, "trust": 0.25, "secureness": 0.2 },
    "margins": { "2": 0, "3": 1.5, "5": 1.5 },
    "confirmMessages": 3
  }`);
  expect(describeScenario(scenario)).toEqual([
    "Raise trust by 8 points in chapter 3.",
    "Multiply every metric by 1.05 and subtract 1 point in a player's first 10 messages.",
    "Raise the boss threshold by 1.5 points in chapters 3 and 5.",
    "Start a boss only after 3 messages in a row reach its threshold.",
  ]);
});
