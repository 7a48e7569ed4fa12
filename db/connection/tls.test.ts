import { execFileSync } from "node:child_process";
import { chmodSync, chownSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { TlsByDefaultClient } from "@/db/connection/pool";
import { postgresBinaries, startPostgres, unprivilegedUser } from "@/testing/postgres-server";
import { runCli } from "@/testing/run-cli";
import { temporaryFolder } from "@/testing/test-game";

/** The system reads this as 127.0.0.1 without asking DNS, while we take it for a public name. */
const SEEMS_PUBLIC = "127.1";

const refusal = (message: RegExp) => ({ code: 2, stderr: expect.stringMatching(message) });

/** A private CA, and a certificate from it for the names `localhost` and `127.1`. */
function issueCertificate() {
  const folder = temporaryFolder();
  const request = (name: string, options: string) =>
    execFileSync(
      "openssl",
      `req -x509 -newkey rsa:2048 -nodes -subj /CN=${name} -keyout ${name}.key -out ${name}.crt ${options}`.split(
        " ",
      ),
      { cwd: folder, stdio: "pipe" },
    );
  request("ca", "-days 2");
  request("localhost", "-days 1 -CA ca.crt -CAkey ca.key -addext subjectAltName=DNS:localhost,DNS:127.1");
  const [ca, certificate, key] = ["ca.crt", "localhost.crt", "localhost.key"].map((file) =>
    join(folder, file),
  );
  const { uid = -1, gid = -1 } = unprivilegedUser();
  chmodSync(folder, 0o755);
  chownSync(key, uid, gid);
  return { ca, certificate, key };
}

test.skipIf(!postgresBinaries())(
  "TLS with a private CA is verified, and each failure says what to do",
  async () => {
    const { ca, certificate, key } = issueCertificate();
    const server = await startPostgres({
      fsync: "off",
      ssl: "on",
      ssl_cert_file: certificate,
      ssl_key_file: key,
    });
    onTestFinished(server.stop);
    const migrate = (query: string, host = "localhost") =>
      runCli(["migrate", "--game-tables"], {
        DATABASE_URL: `postgres://postgres@${host}:${server.port}/postgres?${query}`,
      });

    expect(await migrate(`sslmode=verify-full&sslrootcert=${ca}`)).toMatchObject({ code: 0, stderr: "" });
    expect(await migrate("sslmode=require")).toMatchObject(refusal(/not trusted.*sslrootcert/));

    expect(await migrate("", SEEMS_PUBLIC)).toMatchObject(
      refusal(/not trusted.*CA certificate.*sslrootcert/),
    );
    expect(await migrate(`sslrootcert=${ca}`, SEEMS_PUBLIC)).toMatchObject({ code: 0, stderr: "" });
  },
);

test.skipIf(!postgresBinaries())(
  "a public host without TLS is refused, until the URL allows plain text",
  async () => {
    const server = await startPostgres();
    onTestFinished(server.stop);
    const migrate = (query) =>
      runCli(["migrate"], {
        DATABASE_URL: `postgres://postgres@${SEEMS_PUBLIC}:${server.port}/postgres${query}`,
      });
    expect(await migrate("")).toMatchObject(refusal(/does not offer TLS.*sslmode=disable/));
    expect(await migrate("?sslmode=disable")).toMatchObject({ code: 0 });
  },
);

test.each([
  ["postgres://me@db.example.com/game", "", true],
  ["postgres://me@[2001:db8::1]/game", "", true],
  ["postgres://me@localhost/game?host=db.example.com", "", true],
  ["postgres://me@db.example.com/game?sslmode=disable", "", false],
  ["postgres://me@db.example.com/game", "disable", false],
  ["postgres://me@postgres/game", "", false],
  ["postgres://me@[::1]/game", "", false],
  ["postgres://me@/game?host=/var/run/postgresql", "", false],
])(
  "a client for %s with PGSSLMODE=%s, which is never connected, has verified TLS: %s",
  (connectionString, mode, ssl) => {
    vi.stubEnv("PGSSLMODE", mode);
    onTestFinished(() => vi.unstubAllEnvs());
    expect(new TlsByDefaultClient({ connectionString }).ssl).toBe(ssl);
  },
);
