import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** Debian puts servers in /usr/sbin, which only root has on the PATH. */
export function findProgram(name: string): string | undefined {
  return ["/usr/sbin", ...(process.env.PATH ?? "").split(delimiter)]
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path));
}
