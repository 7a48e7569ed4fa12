import { linkSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

const RETRY_MS = 100;

/** @param {string} path */
function take(path) {
  // Linked into place, so that nobody sees the lock without its holder's id.
  const draft = `${path}.${process.pid}`;
  writeFileSync(draft, String(process.pid));
  try {
    linkSync(draft, path);
    return true;
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code === "EEXIST") return false;
    throw error;
  } finally {
    rmSync(draft);
  }
}

/** @param {string} path */
function isAbandoned(path) {
  try {
    const holder = Number(readFileSync(path, "utf8"));
    // A restarted container hands out the same ids again.
    return holder === process.pid || !process.kill(holder, 0);
  } catch (error) {
    return /** @type {NodeJS.ErrnoException} */ (error).code === "ESRCH";
  }
}

/**
 * Does `work` unless `isDone`, in one process at a time. It uses no package, since none may be installed yet.
 * @param {string} lockPath
 * @param {() => boolean} isDone
 * @param {() => unknown} work
 */
export async function doOnce(lockPath, isDone, work) {
  if (isDone()) return;
  while (!take(lockPath)) {
    if (isAbandoned(lockPath)) rmSync(lockPath, { force: true });
    await sleep(RETRY_MS);
  }
  try {
    if (!isDone()) await work();
  } finally {
    rmSync(lockPath, { force: true });
  }
}
