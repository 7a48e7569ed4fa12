import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { findProgram } from "@/testing/find-program";
import { scratchFolder } from "./folders";

export const NGINX = findProgram("nginx");

/** Serves a block in the form of `deploy/nginx.conf` on loopback, with a self-signed certificate. */
export function startNginx(serverBlock: string, port: number, upstream: string): () => Promise<unknown> {
  const folder = scratchFolder();
  const newCertificate =
    "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out certificate.pem";
  execFileSync("openssl", newCertificate.split(" "), { cwd: folder, stdio: "pipe" });
  const server = serverBlock
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replace("http://127.0.0.1:3000", upstream)
    .replaceAll("/etc/ssl/shadowboard", folder);
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (name) => `${name}_temp_path ${name};`,
  );
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid pid; events {} http { access_log off; ${temporary.join(" ")}\n${server} }`,
  );
  const nginx = spawn(NGINX ?? "nginx", ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], {
    stdio: "inherit",
  });
  const exited = once(nginx, "exit");
  return () => {
    nginx.kill();
    return exited;
  };
}
