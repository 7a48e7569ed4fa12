import fc from "fast-check";
import { expect, test } from "vitest";
import { compositeScore } from "@/lib/state/derived";
import { stateFromPriors } from "@/lib/state/priors";
import { readState } from "@/lib/state/read-state";

const SOUND = stateFromPriors(1, 0);

const namesWith = (status, json) =>
  Object.entries(readState(json))
    .filter(([, reading]) => reading.status === status)
    .map(([name]) => name);

function withValue(path: string, value: unknown) {
  const document = structuredClone(SOUND);
  const keys = path.split(".");
  keys.slice(0, -1).reduce((json, key) => json[key], document)[keys.at(-1)] = value;
  return document;
}

const pathsOf = (json) =>
  Object.entries(json).flatMap(([key, value]) => [
    key,
    ...(typeof value === "object" ? pathsOf(value).map((path) => `${key}.${path}`) : []),
  ]);

test("the priors are sound and whole; the column's default is absent, not damaged", () => {
  expect(namesWith("absent", SOUND)).toEqual(["archived"]);
  expect(readState(SOUND).damage).toEqual([]);
  expect(namesWith("present", {})).toEqual(["schemaVersion"]);
  expect(readState({}).damage).toEqual([]);
});

test.each([
  ["metrics.trust", { alpha: 0, beta: 0 }, ["trust"], "metrics.trust has an unusable alpha: it is 0"],
  [
    "metrics.trust.beta",
    "6",
    ["trust"],
    "metrics.trust has an unusable beta: it is a string, where a number belongs",
  ],
  ["skip.alpha", JSON.parse("1e999"), ["skip"], "skip has an unusable alpha: it is above 1000000000"],
  [
    "emotional.state_probabilities.anxious",
    -1,
    ["moodBelief"],
    "emotional.state_probabilities has an entry that is below 0",
  ],
  ["surprise.tension", null, ["tension"], "surprise.tension is null, where a number belongs"],
  ["engagement.dirichlet", [1, 2], ["engagement"], "engagement.dirichlet has 2 entries, not 4"],
  ["meta.total_messages", 1.5, ["totalMessages"], "meta.total_messages is not a whole number"],
  ["stress", [], ["acuteStress", "chronicStress"], "stress is a list, where an object belongs"],
])("%s = %j spoils nothing else", (path, value, spoiled, sentence) => {
  const document = withValue(path, value);
  expect(namesWith("damaged", document)).toEqual(spoiled);
  expect(readState(document).damage.map(({ path, why }) => `${path} ${why}`)).toEqual([sentence]);
});

test.each([[null], [[]], ["{}"], [7]])("the document %j is one fault", (json) => {
  expect(readState(json).damage).toMatchObject([{ path: "state_json" }]);
  expect(namesWith("present", json)).toEqual([]);
});

test("a newer schema is flagged and still read", () => {
  expect(readState(withValue("meta.schema_version", 2))).toMatchObject({
    newerSchema: true,
    trust: { status: "present" },
  });
  expect(readState(SOUND).newerSchema).toBe(false);
});

test("a belief is scaled to 1, and a long history keeps its last seven", () => {
  const state = readState({
    emotional: { state_probabilities: { playful: 0.2, withdrawn: 0.2 } },
    surprise: { history: [9, 1, 2, 3, 4, 5, 6, 7] },
  });
  expect(state.moodBelief.value).toEqual([0, 0.5, 0, 0, 0, 0.5]);
  expect(state.surpriseHistory.value).toEqual([1, 2, 3, 4, 5, 6, 7]);
});

test("any JSON, anywhere, yields only finite numbers, and lists its damage", () => {
  const anything = fc.oneof(fc.jsonValue(), fc.double({ noNaN: true }));
  const planted = fc
    .tuple(fc.constantFrom(...pathsOf(SOUND)), anything)
    .map(([path, value]) => withValue(path, value));
  fc.assert(
    fc.property(fc.oneof(anything, planted, planted), (json) => {
      const state = readState(json);
      JSON.stringify([state, compositeScore(state)], (_, value) => {
        if (typeof value === "number") expect(Number.isFinite(value)).toBe(true);
        return value;
      });
      expect(state.damage.length > 0).toBe(namesWith("damaged", json).length > 0);
    }),
    { numRuns: 1000 },
  );
});
