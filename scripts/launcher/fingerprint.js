import { createHash } from "node:crypto";
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";

const TEST_FILE = /\.test\.tsx?$/;

/**
 * @param {string} path
 * @returns {string[]}
 */
function describeFiles(path) {
  if (!existsSync(path) || TEST_FILE.test(path)) return [];
  const stats = statSync(path);
  if (stats.isFile()) return [`${path} ${stats.size} ${stats.mtimeMs}`];
  return readdirSync(path).flatMap((name) => describeFiles(join(path, name)));
}

/**
 * Changes when a file under `paths` is added, removed or edited. Tests do not count.
 * @param {string[]} paths
 */
export function fingerprint(paths) {
  return createHash("sha256").update(paths.flatMap(describeFiles).join("\n")).digest("hex");
}
