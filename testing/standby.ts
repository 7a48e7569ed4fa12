import { rmSync } from "node:fs";
import { type PostgresServer, startPostgres } from "./postgres-server";

/** Stops a server and keeps its data. `restart` brings it back. */
export function halt(server: PostgresServer, mode: "fast" | "immediate" = "immediate"): void {
  server.run("pg_ctl", "-D", server.dataDir, "-m", mode, "-w", "stop");
}

/** A streaming standby, which cancels at once any query that is in the way of replay. */
export async function startStandby(primary: PostgresServer): Promise<PostgresServer> {
  const standby = await startPostgres({ fsync: "off", max_standby_streaming_delay: "0" });
  halt(standby);
  rmSync(standby.dataDir, { recursive: true });
  standby.run("pg_basebackup", "-d", primary.url, "-D", standby.dataDir, "-R", "-c", "fast", "--no-sync");
  standby.restart();
  return standby;
}
