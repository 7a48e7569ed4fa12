import { sql } from "drizzle-orm";
import { expect, onTestFinished, test } from "vitest";
import { temporaryFolder } from "@/testing/test-game";
import { openDuck } from "./duckdb";

const ENDLESS = sql`select sum(hash(range)) from range(1000000000000000)`;

async function duck(options = {}) {
  const opened = await openDuck(
    temporaryFolder(),
    { memoryMb: 200, timeLimitMs: 100_000, ...options },
    async () => {},
  );
  onTestFinished(opened.close);
  return opened;
}

test("quick questions are answered while many heavy ones run, which stop when their reader leaves", async () => {
  const [{ read }, reader] = [await duck(), new AbortController()];
  const heavy = Array.from({ length: 6 }, () => read(ENDLESS, reader.signal).catch(({ message }) => message));
  for (const number of [1, 2, 3]) expect(await read(sql`select ${number} as number`)).toEqual([{ number }]);
  reader.abort();
  expect(new Set(await Promise.all(heavy))).toEqual(
    new Set(["The question was cancelled, as its reader has left."]),
  );
});

test("a question stops at its time limit, also one that is still waiting", async () => {
  const { read } = await duck({ timeLimitMs: 800 });
  const outcomes = await Promise.allSettled([read(ENDLESS), read(ENDLESS), read(ENDLESS)]);
  for (const { reason } of outcomes) expect(reason.message).toMatch(/took over 0.8 s/);
});

test("a question past the memory limit names the setting", async () => {
  const { read } = await duck({ memoryMb: 30 });
  await expect(read(sql`select list(range) from range(50000000)`)).rejects.toThrow(/SHADOWBOARD_MEMORY_MB/);
});

test("nothing outside its folder can be read, installed or unlocked", async () => {
  const { read } = await duck();
  await expect(read(sql`from read_text(${import.meta.filename})`)).rejects.toThrow(
    /disabled by configuration/,
  );
  await expect(read(sql`install httpfs from 'http://127.0.0.1:1'`)).rejects.toThrow(/disabled/);
  await expect(read(sql`set enable_external_access = true`)).rejects.toThrow(
    /locked|while database is running/,
  );
});
