import { openPool } from "@/db/connection/pool";
import { type OnBypass, preferStandby } from "@/db/connection/standby";
import { type OnSlow, runner } from "@/db/connection/transactions";
import type { Database } from "@/db/database";

export function connectToServer(
  url: string,
  replicaUrl: string | undefined,
  onSlow: OnSlow,
  onBypass?: OnBypass,
): Database {
  const primary = openPool(url);
  const standby = replicaUrl ? openPool(replicaUrl) : undefined;
  const read = runner(primary.transact, "read only", onSlow);
  return {
    kind: "server",
    read,
    write: runner(primary.transact, "read write", onSlow),
    scan: standby ? preferStandby(runner(standby.transact, "read only", onSlow), read, onBypass) : read,
    close: async (): Promise<void> => {
      await Promise.all([primary.close(), standby?.close()]);
    },
  };
}
