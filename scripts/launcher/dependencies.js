import { existsSync, readFileSync } from "node:fs";
import { doOnce } from "./lock.js";
import { inCheckout } from "./root.js";
import { run } from "./run.js";

/**
 * @param {string} lockfile
 * @returns {Record<string, { version: string, optional?: boolean }>}
 */
function packagesIn(lockfile) {
  return existsSync(lockfile) ? JSON.parse(readFileSync(lockfile, "utf8")).packages : {};
}

/** npm writes its hidden lockfile last, so an install that was cut short does not count. */
function areInstalled() {
  const installed = packagesIn(inCheckout("node_modules", ".package-lock.json"));
  return Object.entries(packagesIn(inCheckout("package-lock.json"))).every(
    ([path, { version, optional }]) => path === "" || optional || installed[path]?.version === version,
  );
}

export function ensureDependencies() {
  return doOnce(inCheckout(".launcher-install.lock"), areInstalled, () => {
    console.error("Installing packages…");
    run("npm ci --ignore-scripts --include=dev --no-audit --no-fund --loglevel=error");
  });
}
