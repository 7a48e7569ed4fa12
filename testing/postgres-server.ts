import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createRoles } from "./game-database";

const DEBIAN_VERSIONS = "/usr/lib/postgresql";

export type PostgresServer = {
  /** Connects as a superuser. */
  url: string;
  port: number;
  dataDir: string;
  /** Runs one of the server's programs as the cluster's owner. */
  run: (program: string, ...args: string[]) => void;
  restart: (mode?: "fast" | "immediate") => void;
  stop: () => void;
};

export function postgresBinaries(): string | undefined {
  const debian = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS).sort().reverse() : [];
  return [
    ...debian.map((version) => join(DEBIAN_VERSIONS, version, "bin")),
    ...(process.env.PATH ?? "").split(delimiter),
  ].find((folder) => existsSync(join(folder, "initdb")) && existsSync(join(folder, "pg_ctl")));
}

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

/** Postgres refuses to run as root. */
export function unprivilegedUser(): { uid?: number; gid?: number } {
  if (process.getuid?.() !== 0) return {};
  const id = (flag: string): number => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  return { uid: id("-u"), gid: id("-g") };
}

/** A throw-away server on loopback, from the local binaries. */
export async function startPostgres(
  settings: Record<string, string> = { fsync: "off" },
): Promise<PostgresServer> {
  const binaries = postgresBinaries();
  if (!binaries) throw new Error("PostgreSQL's initdb was not found. Install PostgreSQL 15 or later.");
  const folder = mkdtempSync(join(tmpdir(), "shadowboard-postgres-"));
  chmodSync(folder, 0o777);
  const dataDir = join(folder, "data");
  const port = await freePort();
  const run: PostgresServer["run"] = (program, ...args) => {
    execFileSync(join(binaries, program), args, { ...unprivilegedUser(), cwd: folder, stdio: "pipe" });
  };
  const options = Object.entries({
    port,
    listen_addresses: "127.0.0.1",
    unix_socket_directories: folder,
    ...settings,
  })
    .map(([name, value]) => `-c ${name}=${value}`)
    .join(" ");
  const control = (...args: string[]): void =>
    run("pg_ctl", "-D", dataDir, "-l", join(folder, "log"), "-o", options, "-w", ...args);

  run("initdb", "-D", dataDir, "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync");
  control("start");
  const url = `postgres://postgres@127.0.0.1:${port}/postgres`;
  await createRoles(url);
  return {
    url,
    port,
    dataDir,
    run,
    restart: (mode = "fast") => control("restart", "-m", mode),
    stop: () => {
      control("stop", "-m", "immediate");
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
