import { once } from "node:events";
import type { Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { UserError } from "@/lib/errors";

export type Address = { host: string; port: number };

function explain({ code, message }: NodeJS.ErrnoException, { host, port }: Address): string {
  if (code === "EADDRINUSE")
    return `Port ${port} is already in use. Stop what uses it, or choose another with --port or PORT.`;
  if (code === "EACCES") return `This user may not listen on port ${port}. Choose one above 1023.`;
  return `Cannot listen on ${host} (${message}). Give --host an address of this machine.`;
}

/** Returns the address that was bound. */
export async function listen(server: Server, wanted: Address): Promise<URL> {
  await once(server.listen(wanted), "listening").catch((error) => {
    throw new UserError(explain(error, wanted));
  });
  const { address, port } = server.address() as AddressInfo;
  return new URL(`http://${isIPv6(address) ? `[${address}]` : address}:${port}`);
}

/** A browser cannot open "every address", but it can open this machine's. */
export function browsableOrigin(bound: URL): string {
  return bound.origin.replace(/\/\/(0\.0\.0\.0|\[::\])/, "//127.0.0.1");
}
