import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { temporaryFolder } from "@/testing/test-game";
import { fingerprint } from "./fingerprint.js";
import { doOnce } from "./lock.js";

test("a build is stale after a source is added, edited or renamed, but not after a test is", () => {
  const folder = temporaryFolder();
  const changes = (change) => {
    const before = fingerprint(folder, ["."]);
    change();
    return fingerprint(folder, ["."]) !== before;
  };
  expect(changes(() => writeFileSync(join(folder, "a.ts"), "1"))).toBe(true);
  expect(changes(() => writeFileSync(join(folder, "a.ts"), "2"))).toBe(true);
  expect(changes(() => renameSync(join(folder, "a.ts"), join(folder, "b.ts")))).toBe(true);
  expect(changes(() => writeFileSync(join(folder, "b.test.ts"), "1"))).toBe(false);
});

test("a copy of a checkout, with new paths and times, needs no build", () => {
  const [original, copy] = [join(import.meta.dirname, ".."), temporaryFolder()];
  cpSync(original, copy, { recursive: true });
  expect(fingerprint(copy, ["launcher"])).toBe(fingerprint(original, ["launcher"]));
});

test("of several processes at once, one does the work and all wait for it", async () => {
  const cwd = temporaryFolder();
  const script = `
    import { appendFileSync, existsSync } from "node:fs";
    import { setTimeout as sleep } from "node:timers/promises";
    import { doOnce } from "${new URL("lock.js", import.meta.url)}";
    await doOnce("lock", () => existsSync("done"), () => sleep(500).then(() => appendFileSync("done", "once")));
    process.exitCode = existsSync("done") ? 0 : 1;`;
  const runs = [1, 2, 3, 4].map(() =>
    once(spawn(process.execPath, ["--input-type=module", "-e", script], { cwd }), "exit"),
  );
  expect((await Promise.all(runs)).map(([code]) => code)).toEqual([0, 0, 0, 0]);
  expect(readFileSync(join(cwd, "done"), "utf8")).toBe("once");
});

test("the lock of a process that died is taken over", async () => {
  const [lock, done] = ["lock", "done"].map((name) => join(temporaryFolder(), name));
  writeFileSync(lock, String(spawnSync(process.execPath, ["-e", ""]).pid));
  await doOnce(
    lock,
    () => existsSync(done),
    () => writeFileSync(done, ""),
  );
  expect([existsSync(done), existsSync(lock)]).toEqual([true, false]);
});
