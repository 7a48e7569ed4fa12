import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Readable } from "node:stream";
import { sql } from "drizzle-orm";
import { afterAll, beforeAll, beforeEach } from "vitest";
import { rows } from "@/db/database";
import type { Importable } from "@/lib/transfer/tables";
import type { Context } from "@/server/context";
import { type ImportRequest, importFile } from "@/server/import/import-file";
import { type SourceFile, withSpooledFile } from "@/server/import/source-file";
import { openContext } from "@/server/open-context";
import { prepareDatabase } from "@/server/prepare-database";
import { readSettings } from "@/server/settings";

export function withText<Result>(content: string | Buffer, use: (file: SourceFile) => Promise<Result>) {
  return withSpooledFile("file", Readable.from([Buffer.from(content)]), use);
}

export function importText(
  context: Context,
  table: Importable,
  text: string | Buffer,
  options: Partial<ImportRequest> = {},
) {
  return withText(text, (file) => importFile(context, { table, file, actor: "tester", ...options }));
}

/** One embedded database for a file of tests, emptied before each: making one takes seconds. */
export function sharedEmbedded() {
  const folder = mkdtempSync(join(tmpdir(), "shadowboard-test-"));
  const embedded = {
    context: undefined as unknown as Context,
    query: (text: string) =>
      embedded.context.db.write("test", (tx) => rows<Record<string, unknown>>(tx, sql.raw(text))),
    empty: () =>
      embedded.query(`truncate bayesian_shadow_log, bayesian_states, bayesian_ab_assignments,
                      shadowboard.dataset, shadowboard.import_receipts`),
  };
  beforeAll(async () => {
    embedded.context = await openContext(readSettings({ SHADOWBOARD_DATA_DIR: folder }), "silent");
    await prepareDatabase(embedded.context);
  });
  beforeEach(async () => void (await embedded.empty()));
  afterAll(async () => {
    await embedded.context.close();
    rmSync(folder, { recursive: true, force: true });
  });
  return embedded;
}
