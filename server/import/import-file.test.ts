import { createHash } from "node:crypto";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { headline } from "@/lib/transfer/describe";
import { outcomeCounts } from "@/lib/transfer/summary";
import { COLUMNS, TABLE_NAMES, TABLES } from "@/lib/transfer/tables";
import { exportTable, planExport } from "@/server/export/export-table";
import { healthReport } from "@/server/health/report";
import { applyMaintenance } from "@/server/retention/maintain";
import { playerId } from "@/testing/game-rows";
import { importText, sharedEmbedded } from "@/testing/import-files";

const embedded = sharedEmbedded();
const [A, B, C] = [0xa, 0xb, 0xc].map(playerId);

const csv = (...lines) => lines.join("\n");
const load = (table, content, options) => importText(embedded.context, table, content, options);
const exported = (options) => text(exportTable(embedded.context, planExport(embedded.context, options)));
const count = async (table) => (await embedded.query(`select count(*)::int from ${table}`))[0].count;
const lines = ({ outcomes }) =>
  Object.fromEntries(
    Object.entries(outcomes).flatMap(([name, { rows, firstPositions }]) =>
      rows ? [[name, firstPositions]] : [],
    ),
  );

const LOG = "id,user_id,timestamp,det_trust";
const [ONE, TWO, THREE] = [1, 2, 3].map((n) => `${n},${A},2026-03-20 14:05:${n}0.123456+00,5${n}.5`);

describe("the log", () => {
  test("an import leaves a receipt, and the same file again adds nothing", async () => {
    const file = csv(LOG, ONE, TWO);
    expect(lines(await load("log", file))).toEqual({ added: [2, 3] });
    const again = await load("log", file);
    expect(lines(again)).toEqual({ unchanged: [2, 3] });
    expect(again.importedBefore).not.toBeNull();
    const digest = createHash("sha256").update(file).digest("hex");
    expect(await embedded.query("select digest from shadowboard.import_receipts")).toEqual([
      { digest },
      { digest },
    ]);
    expect(await embedded.query("select origin from shadowboard.dataset")).toEqual([{ origin: "import" }]);
  });

  test("an overlapping export adds only its new rows, also after Excel cut the seconds", async () => {
    await load("log", csv(LOG, ONE, TWO));
    const overlap = csv(LOG, `1,${A},2026-03-20 14:05,99`, `2,${A},3/20/2026 14:05,52.5`, THREE, THREE);
    expect(lines(await load("log", overlap))).toEqual({
      kept: [2],
      unchanged: [3],
      added: [4],
      repeated: [5],
    });
    expect(await embedded.query("select sum(det_trust)::float8 from bayesian_shadow_log")).toEqual([
      { sum: 157.5 },
    ]);
  });

  test("a changed or emptied value is announced as left out, and a missing column is no change", async () => {
    await load("log", csv(LOG, ONE, TWO, THREE));
    const summary = await load("log", csv(LOG, ONE.replace("51.5", "60"), TWO.replace("52.5", ""), THREE));
    expect(headline(summary)).toBe(
      "Imported 1 of 3 rows of file into log: 0 added, 0 updated. Left out for differing from the stored log: 2 rows.",
    );
    expect(lines(await load("log", csv(LOG, ONE).replace(/,[^,]+$/gm, "")))).toEqual({ unchanged: [2] });
  });

  test("an import that would not do what its preview said is refused", async () => {
    const preview = async () => ({
      previewed: outcomeCounts(await load("log", csv(LOG, ONE, TWO), { dryRun: true })),
    });
    const stale = await preview();
    await load("log", csv(LOG, ONE));
    await expect(load("log", csv(LOG, ONE, TWO), stale)).rejects.toThrow(/changed since the preview/);
    expect((await load("log", csv(LOG, ONE, TWO), await preview())).status).toBe("imported");
  });

  test("a gzip file's receipt has the digest of the file itself", async () => {
    const file = gzipSync(csv(LOG, ONE, TWO));
    expect(await load("log", file)).toMatchObject({
      rows: 2,
      digest: createHash("sha256").update(file).digest("hex"),
    });
  });

  test.each(["csv", "json", "jsonl"])(
    "long ids keep every digit through %s, over several pages",
    async (format) => {
      await embedded.query(`insert into bayesian_shadow_log (id, user_id, "timestamp")
      select id, '${A}', '2026-03-20Z' from (select generate_series(1800000000000000001, 1800000000000010001)
      union select 9223372036854775807) ids (id)`);
      const file = await exported({ table: "log", format });
      if (format === "json") expect(JSON.parse(file)[0].id).toBe("1800000000000000001");
      await embedded.empty();
      await load("log", file);
      const sum = 10_001n * 1800000000000005001n + 9223372036854775807n;
      expect(await embedded.query("select sum(id)::text from bayesian_shadow_log")).toEqual([
        { sum: String(sum) },
      ]);
    },
  );

  test("an old import is not called overdue, and maintenance refuses to empty it", async () => {
    await load("log", csv(LOG, ONE, TWO));
    const context = { ...embedded.context, now: () => Date.parse("2026-08-17") };
    const { checks } = await healthReport(context, "readOnly");
    expect(checks.find(({ id }) => id === "retention")?.level).toBe("ok");
    await expect(applyMaintenance(context, "tester", () => {})).rejects.toThrow(/would empty the log/);
    expect(await count("bayesian_shadow_log")).toBe(2);
  });

  test("rows are recognised between files with and without ids", async () => {
    const withoutIds = (...rows) => csv(...[LOG, ...rows].map((row) => row.replace(/^\w+,/, "")));
    await load("log", withoutIds(TWO));
    expect(lines(await load("log", csv(LOG, ONE, TWO)))).toEqual({ added: [2], unchanged: [3] });
    expect(lines(await load("log", withoutIds(ONE, TWO, THREE)))).toEqual({ unchanged: [2, 3], added: [4] });
    expect(await count("bayesian_shadow_log")).toBe(3);
  });

  test("one id for two messages is refused, within a file and across files", async () => {
    await load("log", csv(LOG, ONE));
    const { status, problems } = await load("log", csv(LOG, ONE.replace(A, B), TWO, TWO.replace(A, B)));
    expect(status).toBe("refused");
    expect(problems).toMatchObject([2, 4].map((line) => ({ line, column: "id" })));
  });

  test.each([
    ["a dry run", csv(LOG, ONE), { dryRun: true }, "previewed"],
    ["one bad row", csv(LOG, ONE, `${TWO}x`), {}, "refused"],
  ])("%s leaves nothing", async (_, file, options, status) => {
    expect(await load("log", file, options)).toMatchObject({ status, outcomes: { added: { rows: 1 } } });
    const tables = ["bayesian_shadow_log", "shadowboard.dataset", "shadowboard.import_receipts"];
    expect(await Promise.all(tables.map(count))).toEqual([0, 0, 0]);
  });

  test("the demo refuses it, with the command for a clean folder", async () => {
    await embedded.query("insert into shadowboard.dataset (origin) values ('demo')");
    await expect(load("log", csv(LOG, ONE))).rejects.toThrow(
      /SHADOWBOARD_DATA_DIR=\S+ shadowboard import log/,
    );
  });

  test("an export takes whole days and a chapter, and refuses a filter that it would ignore", async () => {
    const days = ["19 23:59,1", "20 00:00,1", "20 23:59,2", "21 00:00,1"];
    await load(
      "log",
      csv("id,user_id,timestamp,chapter", ...days.map((day, id) => `${id},${A},2026-03-${day}`)),
    );
    const ids = async (filters) =>
      JSON.parse(await exported({ table: "log", format: "json", ...filters })).map(({ id }) => id);
    expect(await ids({ from: "2026-03-20", to: "2026-03-20" })).toEqual([1, 2]);
    expect(await ids({ to: "2026-03-20", chapter: "1" })).toEqual([0, 1]);
    expect(() => exported({ table: "states", chapter: "1" })).toThrow(/does not apply/);
  });
});

describe("states and assignments", () => {
  test("a newer state replaces the stored one with its own stamps, and an older one does not", async () => {
    const file = (...rows) => csv("user_id,state_json,version,updated_at", ...rows);
    await load("states", file(`${A},{},5,2026-01-05`, `${B},{},5,2026-01-05`));
    const summary = await load(
      "states",
      file(`${A},[],9,2026-01-09`, `${B},[],2,2026-01-02`, `${A},[],7,2026-01-07`),
    );
    expect(lines(summary)).toEqual({ updated: [2], kept: [3, 4] });
    expect(
      await embedded.query(
        "select version, updated_at::date::text as day from bayesian_states order by user_id",
      ),
    ).toEqual([
      { version: 9, day: "2026-01-09" },
      { version: 5, day: "2026-01-05" },
    ]);
  });

  test("a state with no updated_at does not look active today", async () => {
    await load(
      "states",
      JSON.stringify({ user_id: A, state_json: { meta: { last_updated: "2025-06-01T00:00:00Z" } } }),
    );
    expect(await embedded.query("select updated_at::date::text as day from bayesian_states")).toEqual([
      { day: "2025-06-01" },
    ]);
  });

  test("one UUID in two cases is one player in one arm", async () => {
    const file = (second) =>
      csv("user_id,cohort", `${A},Control`, `${A.toUpperCase()},${second}`, `${C},bayesian_phase3`);
    expect((await load("assignments", file("bayesian_phase3"))).problems).toMatchObject([{ line: 3 }]);
    const summary = await load("assignments", file("control"));
    expect(lines(summary)).toEqual({ added: [2, 4], repeated: [3] });
    expect(summary.strangers.firstPositions).toEqual([2, 3, 4]);
    expect(
      await embedded.query("select cohort, phase from bayesian_ab_assignments order by user_id"),
    ).toEqual([
      { cohort: "control", phase: 3 },
      { cohort: "bayesian_phase3", phase: 3 },
    ]);
  });

  test("in a CSV a formula stays text, a number stays a number, and Excel is told of UTF-8", async () => {
    await embedded.query(
      `insert into bayesian_ab_assignments values ('${A}', '=1+1', '2026-01-01Z', -2), ('${B}', 'café 怒', '2026-01-01Z', 2)`,
    );
    const chunks = [];
    for await (const chunk of exportTable(
      embedded.context,
      planExport(embedded.context, { table: "assignments" }),
    ))
      chunks.push(chunk);
    expect(chunks.join("")).toBe(
      `\uFEFFuser_id,cohort,assigned_at,phase\n${A},"'=1+1",2026-01-01 00:00:00+00,-2\n${B},"café 怒",2026-01-01 00:00:00+00,2\n`,
    );
  });
});

describe("a round trip", () => {
  const storable = (value) => !/\\u0000|\\ud[89a-f]/.test(JSON.stringify(value));
  const awkward = fc.constantFrom(
    "=1+1",
    "'",
    "'=x",
    " a ",
    "",
    "Control",
    "NULL",
    'a,"b"',
    "a\r\nb",
    "-5",
    "e\u0301",
  );
  const values = {
    bigint: () => fc.oneof(fc.integer().map(BigInt), fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n)),
    integer: () => fc.integer(),
    uuid: () => fc.uuid(),
    numeric: ({ largest }) =>
      fc.oneof(fc.constant("NaN"), fc.double({ min: -largest, max: largest, noNaN: true })),
    timestamptz: () =>
      fc
        .date({ min: new Date(0), max: new Date("2200-01-01"), noInvalidDate: true })
        .map((at) => at.toISOString().replace("Z", "123Z")),
    text: () => fc.oneof(awkward, fc.string({ unit: "binary", maxLength: 20 })).filter(storable),
    jsonb: () =>
      fc.oneof(
        fc
          .jsonValue({ stringUnit: "binary" })
          .filter(storable)
          .map((value) => JSON.stringify(value)),
        fc.constant('{"big": 12345678901234567890.10, "__proto__": {"a": "\\\\ \\""}}'),
      ),
  };

  test.each(TABLES.flatMap((table) => ["csv", "json", "jsonl"].map((format) => [table, format])))(
    "leaves %s as it was, through %s",
    async (table, format) => {
      const [name, columns] = [TABLE_NAMES[table], COLUMNS[table]];
      const mayBeNull = (column, index) => table === "log" && index > 0 && !column.required;
      const row = fc.tuple(
        ...columns.map((column, index) =>
          mayBeNull(column, index) ? fc.option(values[column.type](column)) : values[column.type](column),
        ),
      );
      const literal = (cell) => (cell === null ? "null" : `'${String(cell).replaceAll("'", "''")}'`);
      const contents = () => embedded.query(`select stored::text from ${name} stored order by 1`);

      await fc.assert(
        fc.asyncProperty(
          fc.uniqueArray(row, { selector: ([key]) => key, minLength: 1, maxLength: 15 }),
          async (rows) => {
            await embedded.empty();
            await embedded.query(
              `insert into ${name} values ${rows.map((cells) => `(${cells.map(literal)})`)}`,
            );
            const [before, file] = [await contents(), await exported({ table, format })];
            const resaved = `\uFEFF${file.replace(/(?<=[\d}N,])\n/g, table === "log" ? "\r\n" : "\n")}`;
            expect((await load(table, resaved)).outcomes.unchanged.rows).toBe(rows.length);
            await embedded.empty();
            expect((await load(table, file)).problems).toEqual([]);
            expect(await contents()).toEqual(before);
          },
        ),
        { numRuns: 8 },
      );
    },
  );
});
