import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";

/** Starts the built command away from the checkout, so that no `.env` of a developer's reaches it. */
export function spawnCli(
  args: string[],
  environment: Record<string, string>,
): ChildProcessWithoutNullStreams {
  const command = join(import.meta.dirname, "..", "bin", "shadowboard.js");
  return spawn(process.execPath, [command, ...args], {
    cwd: tmpdir(),
    env: { PATH: process.env.PATH, NODE_ENV: "production", ...environment },
  });
}

export async function runCli(
  args: string[],
  environment: Record<string, string>,
): Promise<{ code: number; stdout: string; stderr: string }> {
  const child = spawnCli(args, environment);
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "exit"),
  ]);
  return { code, stdout, stderr };
}
