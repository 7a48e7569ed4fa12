import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import type { Bench } from "@/bench/bench";
import { type Answers, ask, directQuestions } from "@/bench/direct-sql";
import { postgresBinaries } from "@/testing/postgres-server";

const COLUMNS = `user_id, "timestamp", chapter, bayesian_latency_ms, det_intimacy, det_passion, det_trust, det_secureness,
  det_composite, bay_intimacy, bay_passion, bay_trust, bay_secureness, bay_composite`;

/** The same questions on the same rows, held in DuckDB's memory. Its second pass counts, and loading does not. */
export async function askDuckDb({ game }: Bench): Promise<Answers> {
  const folder = mkdtempSync(join(tmpdir(), "shadowboard-bench-"));
  const file = join(folder, "log.csv");
  const instance = await DuckDBInstance.create(":memory:", { autoinstall_known_extensions: "false" });
  try {
    const copy = `\\copy (select ${COLUMNS.replaceAll("\n", " ")} from bayesian_shadow_log) to '${file}' csv header`;
    execFileSync(join(postgresBinaries() ?? "", "psql"), ["-Xq", game.url, "-c", copy]);
    const duck = await instance.connect();
    await duck.run(
      `set timezone = 'UTC'; create table bayesian_shadow_log as from read_csv('${file}', types = {user_id: 'uuid'})`,
    );

    const questions = directQuestions().filter(({ page }) => page === "agreement" || page === "latency");
    const run = async (sql: string): Promise<object[]> => (await duck.runAndReadAll(sql)).getRowObjects();
    await ask(questions, run);
    return await ask(questions, run);
  } finally {
    instance.closeSync();
    rmSync(folder, { recursive: true, force: true });
  }
}
