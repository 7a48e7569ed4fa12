import fc from "fast-check";
import { stateFromPriors } from "@/lib/state/priors";

const EDGE_TEXTS = [
  ...[
    "",
    " ",
    "0",
    "-0",
    "-1",
    "1.5",
    "1e21",
    "1e999",
    "NaN",
    "Infinity",
    "0x10",
    "2147483648",
    "9".repeat(19),
  ],
  ...[
    "__proto__",
    "constructor",
    "toString",
    "null",
    "\0",
    "\r\n",
    "'",
    '"',
    "\\",
    "%",
    "_",
    "..",
    "<b>",
    "怒😀",
  ],
  ...["0000-01-01", "1970-01-01", "2026-02-30", "9998-12-31", "9999-12-31", "2026-03-08T05:00:00+23:59"],
  "x".repeat(2_000),
];

/** Text that a slip of the hand, or a script with a bug, could put in an address. */
export const oddText = fc.oneof(
  { weight: 4, arbitrary: fc.constantFrom(...EDGE_TEXTS) },
  fc.string({ unit: "grapheme" }),
  fc.integer({ min: -3, max: 120 }).map(String),
  fc.double().map(String),
  fc.uuid(),
  fc
    .date({ min: new Date(0), max: new Date("2040"), noInvalidDate: true })
    .map((day) => day.toISOString().slice(0, 10)),
);

/** The address with some parameters changed, added or repeated. `known` holds the values that each one takes. */
export function variantOf(address: URL, known: Map<string, string[]>): fc.Arbitrary<string> {
  const anyName = fc.constantFrom(...known.keys());
  const ownNames = [
    ...address.searchParams.keys(),
    "range",
    "from",
    "to",
    "chapter",
    "cohort",
    "metric",
    "page",
  ];
  const change = fc.oneof(anyName, fc.constantFrom(...ownNames)).chain((name) =>
    fc.record({
      name: fc.constant(name),
      value: fc.oneof(oddText, fc.constantFrom("1", ...(known.get(name) ?? []))),
      how: fc.constantFrom("set", "set", "set", "append"),
    }),
  );
  return fc.array(change, { minLength: 1, maxLength: 3 }).map((changes) => {
    const query = new URLSearchParams(address.search);
    for (const { name, value, how } of changes) query[how](name, value);
    return `${address.pathname}?${query}`;
  });
}

/** A route with odd text, or a broken escape, in each of its dynamic segments. */
export function oddPathOf(route: string): fc.Arbitrary<string> {
  return fc
    .oneof({ weight: 5, arbitrary: oddText.map(encodeURIComponent) }, fc.constantFrom("%", "%E0%A4%A", "%ff"))
    .map((segment) => route.replace(/\[[^\]]+\]/g, () => segment));
}

const EDGE_NUMBERS = [0, -1, 5e-324, 1e-300, 1e-9, 0.5, 1, 1e9, 1e308];
const oddJson = fc.oneof(fc.constantFrom(...EDGE_NUMBERS), fc.jsonValue({ maxDepth: 2 }));

/** The same shape with parts replaced. Most numbers stay numbers, so that they get past validation to the charts. */
function spoiled(json: unknown): fc.Arbitrary<unknown> {
  let alike: fc.Arbitrary<unknown> = fc.constant(json);
  if (typeof json === "number")
    alike = fc.oneof(alike, fc.constantFrom(...EDGE_NUMBERS), fc.double({ min: 0, max: 1 }));
  else if (Array.isArray(json))
    alike = json.length > 0 ? fc.tuple(...json.map(spoiled)) : fc.array(spoiled(1));
  else if (typeof json === "object" && json)
    alike = fc.record(Object.fromEntries(Object.entries(json).map(([key, value]) => [key, spoiled(value)])));
  return fc.oneof({ weight: 12, arbitrary: alike }, oddJson);
}

/** Postgres stores no NUL in JSON, and a document that is JSON's null would reach it as SQL's. */
export const oddState = spoiled(stateFromPriors(2, 0)).filter(
  (json) => json !== null && !JSON.stringify(json).includes("\\u0000"),
);
