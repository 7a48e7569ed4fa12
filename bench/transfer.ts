import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { devNull, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { announce, type Bench, duration, type Line, megabytes, timed, times } from "@/bench/bench";
import { formatCount } from "@/lib/format";
import { postgresBinaries } from "@/testing/postgres-server";
import { runCli, spawnCli } from "@/testing/run-cli";

const run = promisify(execFile);

const IMPORTED_ROWS = 1_000_000;
const MEMORY_TARGET = 400e6;

/** Has psql write the log, or its first rows, and returns how many it wrote. */
async function copyLog(url: string, path: string, limit?: number): Promise<number> {
  const source = limit ? `(select * from bayesian_shadow_log limit ${limit})` : "bayesian_shadow_log";
  const psql = join(postgresBinaries() ?? "", "psql");
  const { stdout } = await run(psql, [url, "-X", "-c", `\\copy ${source} to '${path}' csv header`]);
  return Number(/\d+/.exec(stdout)?.[0]);
}

/** Measures until the import prints its summary. The sync that follows is timed elsewhere. */
async function watchImport(file: string, dataDir: string): Promise<{ ms: number; peakBytes: number }> {
  const started = performance.now();
  const importer = spawnCli(["import", "log", file], { SHADOWBOARD_DATA_DIR: dataDir });
  const exit = once(importer, "exit");
  let [ms, peakBytes, errors] = [0, 0, ""];
  importer.stdout.once("data", () => (ms = performance.now() - started));
  importer.stderr.on("data", (text) => (errors = String(text)));
  while (ms === 0 && importer.exitCode === null && importer.signalCode === null) {
    const { stdout } = await run("ps", ["-o", "rss=", "-p", String(importer.pid)]).catch(() => ({
      stdout: "0",
    }));
    peakBytes = Math.max(peakBytes, Number(stdout) * 1024);
    await sleep(50);
  }
  if ((await exit)[0] !== 0) throw new Error(`The import failed: ${errors}`);
  return { ms, peakBytes };
}

const rate = (rows: number, ms: number): string =>
  `${duration(ms)}, ${formatCount((1000 * rows) / ms)} rows/s`;

async function benchExport({ game, environment }: Bench): Promise<Line> {
  announce("Exporting the log");
  const copy = await timed(() => copyLog(game.url, devNull));
  const ours = await timed(() => runCli(["export", "log", devNull], environment));
  if (ours.result.code !== 0) throw new Error(`The export failed: ${ours.result.stderr}`);
  return {
    name: `Export ${formatCount(copy.result)} log rows as CSV`,
    measured: rate(copy.result, ours.ms),
    against: `${times(ours.ms / copy.ms)} the ${duration(copy.ms)} of \\copy`,
  };
}

async function benchImport({ game }: Bench, folder: string): Promise<Line[]> {
  announce("Importing the log");
  const [small, large, dataDir] = ["small.csv", "large.csv", "data"].map((name) => join(folder, name)) as [
    string,
    string,
    string,
  ];
  await copyLog(game.url, small, 1);
  const rows = await copyLog(game.url, large, IMPORTED_ROWS);
  await runCli(["migrate"], { SHADOWBOARD_DATA_DIR: dataDir });
  const idle = await watchImport(small, dataDir);
  const { ms, peakBytes } = await watchImport(large, dataDir);
  const own = Math.max(0, peakBytes - idle.peakBytes);
  return [
    { name: `Import ${formatCount(rows)} log rows into the embedded database`, measured: rate(rows, ms) },
    {
      name: "Importer's peak memory, above an import of one row",
      measured: megabytes(own),
      against: `${megabytes(peakBytes)} with the embedded database`,
      target: `under ${megabytes(MEMORY_TARGET)}`,
      met: own < MEMORY_TARGET,
    },
  ];
}

export async function benchTransfer(bench: Bench): Promise<Line[]> {
  const folder = await mkdtemp(join(tmpdir(), "shadowboard-bench-"));
  try {
    return [await benchExport(bench), ...(await benchImport(bench, folder))];
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
