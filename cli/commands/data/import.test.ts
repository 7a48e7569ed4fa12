import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { playerId } from "@/testing/game-rows";
import { runCli, spawnCli } from "@/testing/run-cli";
import { temporaryFolder } from "@/testing/test-game";

const ROWS = 19_000;

test("an import killed half way leaves nothing, and run again gives the dashboard with no demo", async () => {
  const folder = temporaryFolder();
  const environment = { SHADOWBOARD_DATA_DIR: join(folder, "data") };
  const [file, copy] = [join(folder, "log.csv"), join(folder, "copy.jsonl")];
  const rows = Array.from(
    { length: ROWS },
    (_, id) => `${id},${playerId(id % 40)},2026-03-20 12:00Z,50,52.5`,
  );
  writeFileSync(file, ["id,user_id,timestamp,det_trust,bay_trust", ...rows].join("\n"));

  // A terminal is told of every step, so the kill comes when some rows are written and some are not.
  const asTerminal = { NODE_OPTIONS: "--import=data:text/javascript,process.stderr.isTTY=true" };
  const importer = spawnCli(["import", "log", file], { ...environment, ...asTerminal });
  importer.stderr.on("data", (text) => /Storing the rows: \d\d%/.test(text) && importer.kill("SIGKILL"));
  expect((await once(importer, "exit"))[1]).toBe("SIGKILL");

  const again = await runCli(["import", "log", file, "--json"], environment);
  expect(JSON.parse(again.stdout)).toMatchObject({
    outcomes: { added: { rows: ROWS } },
    importedBefore: null,
  });

  const report = JSON.parse((await runCli(["report", "agreement", "--json"], environment)).stdout);
  expect(report).toMatchObject({
    status: { simulated: false },
    metrics: { trust: { pairs: ROWS, bias: 2.5 } },
  });

  await runCli(["export", "log", copy], environment);
  const ids = readFileSync(copy, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).id);
  expect(ids).toEqual(rows.map((_, id) => id));
});

test.each([
  [["import", "log", "absent.csv"], /no file absent\.csv/],
  [["import", "scores", "absent.csv"], /must be one of log, states, assignments/],
  [["forget", "12345"], /not a player id/],
])("%s exits with 2 and names the cause", async (args, message) => {
  const { code, stderr } = await runCli(args, { SHADOWBOARD_DATA_DIR: temporaryFolder() });
  expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
});
