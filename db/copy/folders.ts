import { closeSync, mkdirSync, openSync, readdirSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { tryLock } from "fs-native-extensions";
import { UserError } from "@/lib/errors";
import { DAY_MS } from "@/lib/time/units";

// A DuckDB file takes one process, so each takes the first free folder of a numbered series and keeps it locked.
// The next process finds the copy there, and only has to catch up.

const UNUSED_MS = 7 * DAY_MS;

export type Folder = { path: string; release: () => void };

function take(path: string): Folder | undefined {
  mkdirSync(path, { recursive: true, mode: 0o700 });
  const lock = openSync(join(path, "lock"), "a");
  if (tryLock(lock)) return { path, release: (): void => closeSync(lock) };
  closeSync(lock);
  return undefined;
}

/** The lock file stays, or two processes could each lock one of their own. */
export function emptyFolder({ path }: Folder, pattern = /^(?!lock$)/): void {
  for (const file of readdirSync(path).filter((each) => pattern.test(each)))
    rmSync(join(path, file), { recursive: true, force: true });
}

/** Removes the copies that no process is using, and that none has opened for so long. */
export function removeIdleCopies(root: string, unusedMs = 0): void {
  for (const path of readdirSync(root).map((each) => join(root, each))) {
    const folder = Date.now() - statSync(path).mtimeMs >= unusedMs - 1000 ? take(path) : undefined;
    if (folder) emptyFolder(folder);
    folder?.release();
  }
}

export function takeFolder(root: string, series: string): Folder {
  mkdirSync(root, { recursive: true, mode: 0o700 });
  const { uid, mode } = statSync(root);
  if (process.getuid && (uid !== process.getuid() || mode & 0o077)) {
    throw new UserError(
      `${root} would hold players' data, but other users can open it. Remove it, or set SHADOWBOARD_DATA_DIR to a private folder.`,
      503,
    );
  }
  for (let number = 1; ; number++) {
    const folder = take(join(root, `${series}-${number}`));
    if (!folder) continue;
    utimesSync(folder.path, new Date(), new Date());
    emptyFolder(folder, /\.(scratch|tmp)$/);
    removeIdleCopies(root, UNUSED_MS);
    return folder;
  }
}
