import { execFileSync } from "node:child_process";
import { chmodSync, chownSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { postgresBinaries, startPostgres, unprivilegedUser } from "@/testing/postgres-server";
import { runCli } from "@/testing/run-cli";
import { temporaryFolder } from "@/testing/test-game";

/** A private CA, and a certificate from it for the name `localhost`. */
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
  request("localhost", "-days 1 -CA ca.crt -CAkey ca.key -addext subjectAltName=DNS:localhost");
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
    const migrate = (query: string) =>
      runCli(["migrate", "--game-tables"], {
        DATABASE_URL: `postgres://postgres@localhost:${server.port}/postgres?${query}`,
      });
    const refusal = (message: RegExp) => ({ code: 2, stderr: expect.stringMatching(message) });

    expect(await migrate(`sslmode=verify-full&sslrootcert=${ca}`)).toMatchObject({ code: 0, stderr: "" });
    expect(await migrate("sslmode=require")).toMatchObject(refusal(/not trusted.*sslrootcert/));
  },
);
