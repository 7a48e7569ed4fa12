import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isUserError } from "@/lib/errors";
import { checkFileSize } from "@/lib/transfer/limits";
import { COLUMNS } from "@/lib/transfer/tables";
import { readFile } from "@/server/import/read-file";
import { playerId } from "@/testing/game-rows";
import { withText } from "@/testing/import-files";

const ID = playerId(0xab);

async function read(content, { table = "log", timeZone = "UTC", ...conventions } = {}) {
  const rows = [];
  const reading = await withText(content, (file) =>
    readFile({ table, file, timeZone, conventions }, async (batch) => {
      for (const { cells } of batch) {
        const given = COLUMNS[table]
          .map(({ name }, index) => [name, cells[index]])
          .filter(([, cell]) => cell !== null);
        rows.push(Object.fromEntries(given));
      }
    }),
  );
  return { rows, ...reading };
}

const column = (name, cells, options) =>
  read(
    `user_id;${name === "timestamp" ? "" : "timestamp;"}${name}\n` +
      cells.map((cell) => `${ID};${name === "timestamp" ? "" : "2026-03-20;"}${cell}`).join("\n"),
    options,
  );
const instants = ({ rows }) =>
  rows.map((row) => new Date(row.timestamp.replace(/[+-]\d\d$/, "$&:00")).toISOString());

describe("a file as people save it", () => {
  const AT = "2026-03-20 14:05:09.97828+00";
  const clean = `user_id,timestamp,det_trust,total_messages\n${ID},${AT},56.31,1200\n`;

  test.each([
    ["clean", clean],
    ["BOM and CRLF", `\uFEFF${clean.replaceAll("\n", "\r\n")}`],
    ["old Mac line ends", clean.replaceAll("\n", "\r")],
    ["gzip", gzipSync(clean)],
    [
      "a spreadsheet's full width",
      `${",".repeat(16_383)}\n`.repeat(9) + clean.replaceAll("\n", `${",".repeat(16_380)}\n`),
    ],
    ["tabs", clean.replaceAll(",", "\t")],
    ["German Excel", `sep=;\nuser_id;timestamp;det_trust;total_messages;\n${ID};${AT};56,31;1.200;\n;;;;\n`],
    ["a title with a stray quote, and blank rows", `The "March export\n\n${clean.replace("\n", "\n\n  \n")}`],
    [
      "other order, case and spelling",
      `Total Messages, detTrust, TIMESTAMP, "User ID"\n1200.0, 56.31, ${AT}, ${ID.toUpperCase()}`,
    ],
    ["thousands", clean.replace("1200", '"1,200"')],
    [
      "psql's table",
      ` user_id | timestamp | det_trust | total_messages\n----+----+---+---\n ${ID} | ${AT} | 56.31 | 1200\n(1 row)\n`,
    ],
    [
      "Supabase's JSON",
      JSON.stringify([
        { user_id: ID, timestamp: AT, det_trust: "56.31", total_messages: 1200, chapter: null },
      ]),
    ],
    [
      "JSON Lines",
      `\n${JSON.stringify({ user_id: ID, timestamp: AT, det_trust: 56.31, total_messages: 1200 })}\r\n\r\n`,
    ],
  ])("%s", async (_, text) => {
    const { rows, problems } = await read(text);
    expect(problems).toEqual([]);
    expect(rows).toEqual([{ user_id: ID, timestamp: AT, det_trust: "56.31", total_messages: "1200" }]);
  });

  test("extra columns and lines with no row are reported", async () => {
    const { facts } = await read(`Title\nidx,${clean.replace("\n", "\n\n0,")}`);
    expect(facts).toMatchObject({ extraColumns: ["idx"], skippedLines: 2 });
  });
});

describe("times", () => {
  test.each([
    "2026-03-20T14:05:00Z",
    "2026-03-20 19:35:00+05:30",
    "2026-03-20 09:05-0500",
    "2026/3/20 14:05 UTC",
    "20.03.2026 14:05",
    "20/03/26 14:05:00",
    "3/20/2026 2:05 PM",
    "3/20/2026, 2:05:00\u202fpm",
    "March 20th, 2026 at 2:05 PM",
    "20-Mar-26 14:05",
    "Fri, 20 Mar 2026 14:05:00 GMT",
    "Fri Mar 20 2026 15:05:00 GMT+0100 (Central European Standard Time)",
    "1774015500",
    "1774015500000",
    "46101,5868055556",
  ])("%s", async (text) => {
    expect(instants(await column("timestamp", [text]))).toEqual(["2026-03-20T14:05:00.000Z"]);
  });

  test("with no zone they are read in the reporting zone, on both sides of a clock change", async () => {
    const cells = ["2026-03-08 12:30 AM", "2026-03-08 03:30", "2026-03-08 03:30Z"];
    const reading = await column("timestamp", cells, { timeZone: "America/New_York" });
    expect(instants(reading).map((time) => time.slice(11, 16))).toEqual(["05:30", "07:30", "03:30"]);
    expect(reading.facts.zonelessTimes).toBe(2);
  });

  test("a later date settles the order of earlier ones, however far down", async () => {
    const reading = await column("timestamp", [...Array(5_000).fill("03/04/2026"), "13/04/2026"]);
    expect(instants(reading)[0]).toBe("2026-04-03T00:00:00.000Z");
  });

  test.each([
    [["03/04/2026", "05/04/2026"], /--date-order/, { dateOrder: "mdy" }, "2026-03-04T05:00:00.000Z"],
    [["2026-11-01 01:30"], /--repeated-hour/, { repeatedHour: "second" }, "2026-11-01T06:30:00.000Z"],
    [["2026-03-08 02:30"], /never happened.*--time-zone/, { timeZone: "UTC" }, "2026-03-08T02:30:00.000Z"],
  ])("%s is refused with the option that settles it", async (cells, message, option, expected) => {
    const timeZone = "America/New_York";
    const { problems } = await column("timestamp", cells, { timeZone });
    expect(problems).toMatchObject([
      { line: 2, column: "timestamp", message: expect.stringMatching(message) },
    ]);
    expect(instants(await column("timestamp", cells, { timeZone, ...option }))[0]).toBe(expected);
  });
});

test("1,234 is a latency in two ways, until the file or an option says which", async () => {
  const latencies = async (cells, options) =>
    (await column("bayesian_latency_ms", cells, options)).rows.map((row) => row.bayesian_latency_ms);
  expect(await latencies(["1,234", "8.5"])).toEqual(["1234", "8.5"]);
  expect(await latencies(["1,234", "8,5"])).toEqual(["1.234", "8.5"]);
  expect(await latencies(["1,234"], { decimalMark: "comma" })).toEqual(["1.234"]);
  expect((await column("bayesian_latency_ms", ["1,234"])).problems[0].message).toMatch(/--decimal-mark/);
});

test.each([
  ["timestamp", ["13/04/2026", "04/13/2026"], /has the month first, but/],
  ["timestamp", ["2026-03-20", "2026-02-30"], /is not a time/],
  ["timestamp", ["2026-03-20", "05:09.9"], /lost its day and hour/],
  ["timestamp", ["2026-03-20", "2026-03-20 14:05 CST"], /is not a time/],
  ["timestamp", ["2026-03-20", ""], /holds no value/],
  ["det_trust", ["NaN", "#DIV/0!"], /is not a number/],
  ["det_trust", ["NULL", "5631"], /too large/],
  ["id", ["9223372036854775807", "9223372036854775808"], /too large/],
  ["id", ["1.2E+03", "1.8E+18"], /lost digits/],
  ["id", ["1800000000000000001.0", "NaN"], /not a whole number/],
  ["chapter", ["3", "2.5"], /not a whole number/],
])("a bad %s in %s is named by line and column", async (name, cells, message) => {
  expect((await column(name, cells)).problems).toMatchObject([
    { line: 3, column: name, message: expect.stringMatching(message) },
  ]);
});

test.each([
  [`[${"0,".repeat(100_000)}0]`, /more than 100,000 values/],
  [`${"[".repeat(65)}${"]".repeat(65)}`, /more than 64 levels/],
  [`0.${"0".repeat(20_000)}1`, /1,000 digits/],
  ["1e-99999", /exponent/],
  [`[${"1e300,".repeat(20_000)}0]`, /numbers written out/],
])(
  "a document that would swell in memory is refused, unless it is inside a string (%#)",
  async (document, message) => {
    const rows = [document, JSON.stringify(`"${document}`)].map((state_json) => ({
      user_id: ID,
      state_json,
    }));
    expect((await read(JSON.stringify(rows), { table: "states" })).problems).toMatchObject([
      { position: 1, message: expect.stringMatching(message) },
    ]);
  },
);

test("only the first extra columns are named", async () => {
  const rows = Array.from({ length: 500 }, (_, n) => ({
    user_id: ID,
    timestamp: "2026-03-20",
    [`x${n}`]: 1,
  }));
  expect((await read(JSON.stringify(rows))).facts.extraColumns.slice(49)).toEqual(["x49", "…"]);
});

test("lines are counted through cells that span several", async () => {
  const text = `user_id,state_json\r\n${ID},"{\r\n}"\r\n${ID},{\r\n${ID}\r\n${ID},"""\\u0000"""`;
  expect((await read(text, { table: "states" })).problems).toMatchObject([
    { line: 4, message: expect.stringMatching(/not JSON/) },
    { line: 5, message: expect.stringMatching(/has 1 cell, and the header has 2/) },
    { line: 6, message: expect.stringMatching(/NUL/) },
  ]);
});

describe("refusals of a whole file", () => {
  const record = `{"user_id":"${ID}","timestamp":"2026-03-20"}`;

  test.each([
    ["an empty file", " \n", /is empty/],
    ["a workbook", Buffer.from([0x50, 0x4b, 3, 4, 0xff, 0xfe]), /is a workbook.*CSV UTF-8/],
    ["an old workbook", Buffer.from("d0cf11e0a1b11ae1", "hex"), /is a workbook/],
    ["another encoding", Buffer.from("user_id,café\n", "latin1"), /not UTF-8/],
    ["a cut gzip file", gzipSync(`${record}\n`.repeat(9)).subarray(0, -9), /damaged gzip/],
    ["a row of empty cells", `user_id,timestamp\n${",".repeat(16_384)}`, /line 2 has more than 16,384 cells/],
    [
      "a long row of delimiters",
      gzipSync(`user_id,timestamp\n${",".repeat(2e7)}`),
      /line 2 is longer than 4 MiB/,
    ],
    ["a long row of padding", `user_id,timestamp\n${" ".repeat(5e6)}`, /line 2 is longer than 4 MiB/],
    ["a long header", `user_id,timestamp,${"x".repeat(5e6)}`, /first 4 MiB/],
    ["endless blank rows", `user_id,timestamp\n${",\n".repeat(2 ** 20 + 1)}`, /line 1048578 is blank/],
    ["a JSON row of many values", `{"a":[${"0,".repeat(100_001)}0]}`, /more than 100,000 values/],
    ["no header", `${ID},2026-03-20\n`, /header with user_id/],
    ["another table's file", "user_id,cohort\n", /no column timestamp.*those of assignments/],
    ["a column twice", "user_id,timestamp,Timestamp\n", /timestamp twice/],
    ["an open quote", `user_id,timestamp\n${ID},2026-03-20\n${ID},"2026`, /line 3, column 2.*cut short/],
    ["a long CSV row", `user_id,timestamp\n${ID},${"9".repeat(5e6)}`, /line 2.*longer than 4 MiB/],
    ["a long JSON row", `[{"user_id":"${"9".repeat(5e6)}"}]`, /longer than 4 MiB/],
    ["deep JSON", `[{"a":${"[".repeat(1e5)}`, /nested more than 64/],
    ["cut JSON", `[${record},\n${record}`, /Line 2.*cut short/],
    ["a cut last word", `${record}\n"abc`, /cut short/],
    ["broken JSON", `${record}\n{oops}`, /Line 2, record 2.*not valid JSON/],
    ["rows after the array", `[${record}]\n${record}`, /must be a JSON object/],
  ])("%s", async (_, content, message) => {
    await expect(read(content)).rejects.toThrow(message);
  });

  test("too large a file", () => {
    checkFileSize(8 * 2 ** 30);
    expect(() => checkFileSize(8 * 2 ** 30 + 1)).toThrow(/larger than 8 GiB/);
  });

  test("reading stops at 100 problems", async () => {
    const { problems, facts } = await column("chapter", Array(500).fill("three"));
    expect([problems.length, facts.digest]).toEqual([100, null]);
  });

  test("no text crashes the reader", async () => {
    const opening = fc.constantFrom(
      "",
      "user_id,timestamp\n",
      `user_id,timestamp\n${ID},`,
      '[{"',
      `${record}\n`,
    );
    const noise = fc.string({ unit: fc.constantFrom(...'",;{}[]:\n\r\t\\ 019/-.aT\0é') });
    await fc.assert(
      fc.asyncProperty(opening, noise, (start, rest) => read(start + rest).then(() => true, isUserError)),
      { numRuns: 150 },
    );
  });
});
