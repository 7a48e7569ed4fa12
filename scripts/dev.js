import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { commandFingerprint } from "./launcher/builds.js";
import { endWithParent } from "./launcher/parent.js";
import { inCheckout } from "./launcher/root.js";

// Next reloads pages and components in place. The rest of the code also runs in the command, which is restarted.
// Polled, because Node's own watch mode loses a file on Linux once an editor has saved it by renaming.
const POLL_MS = 1_000;

const stop = new AbortController();
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => stop.abort());
endWithParent();

while (!stop.signal.aborted) {
  const sources = commandFingerprint();
  const server = spawn(
    process.execPath,
    [inCheckout("scripts", "cli.js"), "start", ...process.argv.slice(2)],
    {
      stdio: "inherit",
      env: { ...process.env, SHADOWBOARD_HOT_RELOAD: "1" },
    },
  );
  const exit = once(server, "exit");
  while (!stop.signal.aborted && commandFingerprint() === sources) await sleep(POLL_MS);
  if (!stop.signal.aborted) console.error("The code has changed. Restarting…");
  server.kill();
  await exit;
}
