const CHECK_EVERY_MS = 200;

/** npm passes SIGTERM to the shell between us, and Debian's then dies without passing it on. */
export function endWithParent() {
  if (!process.env.npm_lifecycle_event) return;
  const parent = process.ppid;
  setInterval(() => process.ppid !== parent && process.kill(process.pid, "SIGTERM"), CHECK_EVERY_MS).unref();
}
