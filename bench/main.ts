import { availableParallelism, cpus, totalmem } from "node:os";
import { program } from "commander";
import { z } from "zod";
import { announce, type Bench, type Line } from "@/bench/bench";
import { filledGame } from "@/bench/fill";
import { growthLines, type Measured, measureSize } from "@/bench/measure-size";
import { benchRollout } from "@/bench/rollout";
import { benchTransfer } from "@/bench/transfer";
import { formatCount } from "@/lib/format";
import { parseInput } from "@/lib/parse-input";
import { startPostgres } from "@/testing/postgres-server";

const ROWS_A_PLAYER = 100;

const count = z.coerce.number<string>().int().min(100);
const optionsSchema = z.object({
  rows: z.array(count),
  players: count.optional(),
  seed: z.coerce.number().min(0).max(1),
  soak: z.coerce.number().min(0),
});

function printTable(title: string, lines: Line[]): void {
  const verdict = ({ met }: Line): string => (met === undefined ? "" : met ? " ✓" : " ✗");
  const rows = lines.map(
    (line) =>
      `| ${line.name} | ${line.measured} | ${line.against ?? ""} | ${line.target ?? ""}${verdict(line)} |`,
  );
  console.log(
    `\n### ${title}\n\n| What | Measured | Ratio | Target |\n| --- | --- | --- | --- |\n${rows.join("\n")}`,
  );
}

async function run({ rows: sizes, players, seed, soak }: z.output<typeof optionsSchema>): Promise<void> {
  // Enough to hold the log in memory. The rest is Postgres's defaults, as a game would have them.
  const server = await startPostgres({
    shared_buffers: `${Math.floor(totalmem() / 4 / 2 ** 20)}MB`,
    max_wal_size: "8GB",
  });
  process.once("SIGINT", () => process.exit(130)).once("exit", server.stop);
  console.log(
    `Simulated load, seed ${seed}. ${availableParallelism()} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.versions.node}.`,
  );

  const results: Measured[] = [];
  for (const rows of sizes.toSorted((a, b) => a - b)) {
    const workload = { rows, players: players ?? Math.ceil(rows / ROWS_A_PLAYER), seed };
    announce(`Filling ${formatCount(rows)} rows`);
    const game = await filledGame(server.url, workload);
    const bench: Bench = { ...workload, game, environment: { DATABASE_URL: game.url } };
    const isLargest = rows === Math.max(...sizes);
    const measured = await measureSize(bench, isLargest ? soak : 0);
    const changes = isLargest ? [...(await benchRollout(bench)), ...(await benchTransfer(bench))] : [];
    printTable(`${formatCount(rows)} rows, ${formatCount(workload.players)} players`, [
      ...measured.lines,
      ...changes,
    ]);
    results.push(measured);
    await game.drop();
  }
  const [small, large] = [results[0], results.at(-1)];
  if (small && large && small !== large)
    printTable(
      `From ${formatCount(small.rows)} to ${formatCount(large.rows)} rows`,
      growthLines(small, large),
    );
}

program
  .name("npm run bench --")
  .description("Times the production build beside direct SQL. The targets are set for 10M rows.")
  .option("--rows <counts...>", "log rows; give two sizes to compare them", ["1000000"])
  .option("--players <count>", `players (default: one for every ${ROWS_A_PLAYER} rows)`)
  .option("--seed <number>", "from 0 to 1", "0.1")
  .option("--soak <minutes>", "how long twenty users browse at the largest size", "0.5")
  .action((options) =>
    run(parseInput(optionsSchema, options)).catch((error: Error) =>
      program.error(`error: ${error.message}`, { exitCode: 2 }),
    ),
  );
await program.parseAsync();
