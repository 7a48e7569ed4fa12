import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findProgram } from "./find-program";
import { freePort, unprivilegedUser } from "./postgres-server";

export const PGBOUNCER = findProgram("pgbouncer");

/** PgBouncer in transaction mode, on loopback, in front of a test's server. */
export async function startPgBouncer(databaseUrl: string, poolSize: number) {
  const server = new URL(databaseUrl);
  const [folder, port] = [mkdtempSync(join(tmpdir(), "shadowboard-pgbouncer-")), await freePort()];
  chmodSync(folder, 0o755);
  const settings = [
    "[databases]",
    `* = host=${server.hostname} port=${server.port} user=${server.username}`,
    "[pgbouncer]",
    "listen_addr = 127.0.0.1",
    `listen_port = ${port}`,
    "unix_socket_dir =",
    "auth_type = any",
    "pool_mode = transaction",
    `default_pool_size = ${poolSize}`,
    // Successive transactions land on different connections, as they do under load.
    "server_round_robin = 1",
  ];
  writeFileSync(join(folder, "pgbouncer.ini"), settings.join("\n"));
  const child = spawn(PGBOUNCER ?? "pgbouncer", ["pgbouncer.ini"], { ...unprivilegedUser(), cwd: folder });
  const exited = once(child, "exit");
  let log = "";
  await new Promise<void>((resolve, reject) => {
    child.stderr.on("data", (text) => {
      log += text;
      if (log.includes("process up")) resolve();
    });
    exited.then(() => reject(new Error(`PgBouncer did not start:\n${log}`)), reject);
  });
  return {
    url: Object.assign(new URL(databaseUrl), { port }).href,
    stop: async () => {
      child.kill("SIGKILL");
      await exited;
      rmSync(folder, { recursive: true });
    },
  };
}
