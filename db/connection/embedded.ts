import { existsSync } from "node:fs";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import type { SQL } from "drizzle-orm";
import { drizzle } from "drizzle-orm/pglite";
import { lockFolder } from "@/db/connection/folder-lock";
import { runner, type Transact } from "@/db/connection/transactions";
import { copyStatement, type Database, type Tx } from "@/db/database";

/** Made under another name first, so that a start killed half way leaves no broken cluster. */
async function createCluster(path: string): Promise<void> {
  const draft = `${path}.new`;
  await rm(draft, { recursive: true, force: true });
  await (await PGlite.create(draft)).close();
  await rename(draft, path);
}

export async function openEmbedded(folder: string): Promise<Database> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const unlock = lockFolder(folder);
  const cluster = join(folder, "postgres");
  if (!existsSync(cluster)) await createCluster(cluster);

  const client = await PGlite.create(cluster);
  const transact: Transact = (setUp, use) =>
    client.transaction(async (transaction) => {
      await transaction.exec(setUp);
      const copyOut = async (query: SQL, path: string): Promise<void> => {
        const { blob = new Blob([]) } = await transaction.query(copyStatement(query, "'/dev/blob'"));
        await writeFile(path, Buffer.from(await blob.arrayBuffer()));
      };
      const tx = drizzle({ client: transaction as unknown as PGlite, casing: "snake_case" });
      return use(Object.assign(tx, { copyOut }) as unknown as Tx);
    });
  const read = runner(transact, "read only");
  return {
    kind: "embedded",
    read,
    scan: read,
    write: runner(transact, "read write"),
    close: async (): Promise<void> => {
      await client.close();
      unlock();
    },
  };
}
