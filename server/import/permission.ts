import { datasetOrigin } from "@/db/dataset";
import { UserError } from "@/lib/errors";
import type { Importable } from "@/lib/transfer/tables";
import type { Context } from "@/server/context";

const CLEAN_FOLDER = "SHADOWBOARD_DATA_DIR=shadowboard-real";

/** Whether the rows come from files, and no game writes them. */
export async function holdsImports({ db }: Context): Promise<boolean> {
  return db.kind !== "server" && (await db.read("read origin", datasetOrigin)) !== "demo";
}

/** Why this database takes no such file, or null if it does. */
export async function importRefusal(context: Context, table: Importable): Promise<string | null> {
  if (table === "signals") return null;
  if (context.db.kind === "server") {
    return table === "assignments"
      ? null
      : `Only assignments and signals can be imported into the game's database. To study exported files of the log or the states, unset DATABASE_URL and import them into the embedded database.`;
  }
  if (await holdsImports(context)) return null;
  return `This data folder holds the simulated demo, and real data never mixes with it. An admin can replace the demo on the import page. To keep it, use a clean folder: \`${CLEAN_FOLDER} shadowboard import ${table} <file>\`.`;
}

export async function refuseImport(context: Context, table: Importable): Promise<void> {
  const refusal = await importRefusal(context, table);
  if (refusal) throw new UserError(refusal, 409);
}
