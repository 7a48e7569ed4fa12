import { randomUUID } from "node:crypto";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import {
  DOUBLE,
  type DuckDBConnection,
  DuckDBDateValue,
  DuckDBInstance,
  DuckDBScalarFunction,
  type DuckDBValueConverter,
  JSDuckDBValueConverter,
} from "@duckdb/node-api";
import betaCdf from "@stdlib/stats-base-dists-beta-cdf";
import type { SQL } from "drizzle-orm";
import pLimit from "p-limit";
import type { Engine, Workspace } from "@/db/copy/copy";
import { compile } from "@/db/copy/sql";
import { UserError } from "@/lib/errors";

// Each running query holds one of Node's four worker threads: two for quick questions, one for slow ones,
// and one for keeping the copy current. So however many slow questions wait, a quick one gets its turn.
const QUICK_AT_ONCE = 2;
/** A question that runs longer than this is a slow one. */
const QUICK_MS = 1_000;
const WATCH_MS = 20;

export type DuckOptions = { memoryMb: number; timeLimitMs: number };

export type Duck = Pick<Engine, "write" | "close"> & {
  read: <Row>(query: SQL, signal?: AbortSignal) => Promise<Row[]>;
  checkpoint: () => Promise<unknown>;
};

const toPlainValue: DuckDBValueConverter<unknown> = (value, type, converter): unknown => {
  if (typeof value === "bigint") return Number(value);
  if (value === null || typeof value !== "object") return value;
  return value instanceof DuckDBDateValue
    ? value.toString()
    : JSDuckDBValueConverter(value, type, converter as typeof JSDuckDBValueConverter);
};

async function rowsOn<Row>(connection: DuckDBConnection, query: SQL): Promise<Row[]> {
  const { text, values } = compile(query);
  try {
    return (await connection.runAndReadAll(text, values)).convertRowObjects(toPlainValue) as Row[];
  } catch (cause) {
    if (!/Out of Memory/i.test(String(cause))) throw cause;
    throw new UserError("This takes more memory than SHADOWBOARD_MEMORY_MB allows. Raise it.", 503, {
      cause,
    });
  }
}

function betaCdfFunction(): DuckDBScalarFunction {
  return DuckDBScalarFunction.create({
    name: "beta_cdf",
    parameterTypes: [DOUBLE, DOUBLE, DOUBLE],
    returnType: DOUBLE,
    mainFunction: (_info, input, output): void => {
      const rows = input.getRows() as ([number, number, number] | null[])[];
      for (const [row, [x, alpha, beta]] of rows.entries())
        output.setItem(row, x === null || !alpha || !beta ? null : betaCdf(x, alpha, beta));
      output.flush();
    },
  });
}

/** Opens the DuckDB in `folder`, and runs `prepare` on it. It can reach no other file and no network. */
export async function openDuck(
  folder: string,
  { memoryMb, timeLimitMs }: DuckOptions,
  prepare: (workspace: Workspace) => Promise<void>,
): Promise<Duck> {
  const instance = await DuckDBInstance.create(join(folder, "copy.duckdb"), {
    memory_limit: `${memoryMb}MB`,
    autoinstall_known_extensions: "false",
    autoload_known_extensions: "false",
    enable_external_file_cache: "false",
    // Totals by player then go in a plain array, up to a quarter of a million players.
    perfect_ht_threshold: "18",
    allocator_background_threads: "true",
  });
  const running = new Set<Promise<unknown>>();

  function connected<Result>(use: (connection: DuckDBConnection) => Promise<Result>): Promise<Result> {
    const result = instance
      .connect()
      .then((connection) => use(connection).finally(() => connection.closeSync()))
      .finally(() => running.delete(result));
    running.add(result);
    return result;
  }

  await connected(async (connection) => {
    connection.registerScalarFunction(betaCdfFunction());
    await connection.run("set allowed_directories = [$1]", [folder]);
    await connection.run("set enable_external_access = false; set lock_configuration = true");
  });

  /** `whyStop` is asked again and again, because an interrupt between two of DuckDB's steps is lost. */
  function execute<Row>(query: SQL, whyStop: () => Error | undefined): Promise<Row[]> {
    return connected(async (connection) => {
      const early = whyStop();
      if (early) throw early;
      const watch = setInterval(() => whyStop() && connection.interrupt(), WATCH_MS);
      return rowsOn<Row>(connection, query)
        .catch((error) => Promise.reject(whyStop() ?? error))
        .finally(() => clearInterval(watch));
    });
  }

  const [quickLane, slowLane] = [pLimit(QUICK_AT_ONCE), pLimit(1)];

  async function read<Row>(query: SQL, signal?: AbortSignal): Promise<Row[]> {
    const deadline = performance.now() + timeLimitMs;
    const whyStop = (): Error | undefined => {
      if (signal?.aborted) return new UserError("The question was cancelled, as its reader has left.", 503);
      if (performance.now() < deadline) return undefined;
      return new UserError(`This question took over ${timeLimitMs / 1000} s. Choose a shorter range.`, 503);
    };
    const { answer } = await quickLane(async () => {
      let setAside: Error | undefined;
      const attempt = execute<Row>(query, () => setAside ?? whyStop());
      const ended = Promise.allSettled([attempt]);
      if (await Promise.race([ended, sleep(QUICK_MS, false, { ref: false })])) return { answer: attempt };
      if (slowLane.activeCount === 0) return { answer: slowLane(() => attempt) };
      setAside = new Error("Set aside for the slow lane");
      await ended;
      return { answer: attempt.catch(() => slowLane(() => execute<Row>(query, whyStop))) };
    });
    return answer;
  }

  function write<Result>(work: (workspace: Workspace) => Promise<Result>): Promise<Result> {
    return connected(async (connection) => {
      const withFile: Workspace["withFile"] = (use) => {
        const path = join(folder, `${randomUUID()}.scratch`);
        return use(path).finally(() => rm(path, { force: true, recursive: true }));
      };
      await connection.run("begin");
      const result = await work({ rows: (query: SQL) => rowsOn(connection, query), withFile });
      await connection.run("commit");
      return result;
    });
  }

  async function close(): Promise<void> {
    await Promise.allSettled(running);
    instance.closeSync();
  }

  await write(prepare).catch((error) => close().then(() => Promise.reject(error)));
  const checkpoint = (): Promise<unknown> => connected((connection) => connection.run("force checkpoint"));
  return { read, write, checkpoint, close };
}
