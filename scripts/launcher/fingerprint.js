import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

/** Tests, and the files that editors keep beside a source while it is open. */
const IGNORED = /\.test\.tsx?$|\/\.[^/]*$|~$/;

/**
 * Changes when a file under `paths` is added, removed or edited, but not when `root` is moved or copied.
 * @param {string} root
 * @param {string[]} paths
 */
export function fingerprint(root, paths) {
  const hash = createHash("sha256");
  /** @param {string} path */
  function add(path) {
    const absolute = join(root, path);
    const stats = statSync(absolute, { throwIfNoEntry: false });
    if (!stats || IGNORED.test(path)) return;
    if (stats.isFile()) hash.update(`${path}\0${stats.size}\0`).update(readFileSync(absolute));
    else for (const name of readdirSync(absolute).sort()) add(`${path}/${name}`);
  }
  for (const path of paths) add(path);
  return hash.digest("hex");
}
