import { spawnSync } from "node:child_process";
import { inCheckout } from "./root.js";

const STANDARD_ERROR = 2;
const ERROR_EXIT_CODE = 2;

/**
 * @param {string} cause
 * @returns {never}
 */
export function fail(cause) {
  console.error(`error: ${cause}`);
  process.exit(ERROR_EXIT_CODE);
}

/**
 * Runs a set-up step and says whether it worked. Standard output is left to the command that was asked for.
 * @param {string} commandLine
 */
export function succeeds(commandLine) {
  const { status } = spawnSync(commandLine, {
    shell: true,
    cwd: inCheckout(),
    stdio: ["ignore", STANDARD_ERROR, STANDARD_ERROR],
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1" },
  });
  return status === 0;
}

/** @param {string} commandLine */
export function run(commandLine) {
  if (!succeeds(commandLine)) fail(`\`${commandLine}\` failed. Its output is above.`);
}
