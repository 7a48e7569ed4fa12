import { sum } from "d3-array";
import { recordAudit } from "@/db/audit";
import type { Tx } from "@/db/database";
import { LONG_WORK } from "@/db/database";
import { discardScan } from "@/db/health/stored-scan";
import { markRepeats } from "@/db/import/mark-repeats";
import { listReceipts, recordReceipt } from "@/db/import/receipts";
import { createStaging, stageRows } from "@/db/import/staging";
import { UserError } from "@/lib/errors";
import { recordOf } from "@/lib/records";
import type { ImportOptions } from "@/lib/transfer/import-options";
import {
  type Destination,
  type ImportSummary,
  mergeRejections,
  NO_ROWS,
  OUTCOMES,
  outcomeCounts,
} from "@/lib/transfer/summary";
import type { Context } from "@/server/context";
import { intoEmbedded } from "@/server/import/into-embedded";
import { type Author, intoRollouts } from "@/server/import/into-rollouts";
import { intoSignals } from "@/server/import/into-signals";
import { refuseImport } from "@/server/import/permission";
import { readFile } from "@/server/import/read-file";
import type { SourceFile } from "@/server/import/source-file";
import type { Progress } from "@/server/progress";

export type ImportRequest = ImportOptions & { file: SourceFile; actor: string; progress?: Progress };

async function leaveReceipt(
  tx: Tx,
  summary: ImportSummary,
  digest: string,
  { actor, reason }: Author,
): Promise<void> {
  const { table, fileName } = summary;
  const outcomes = recordOf(OUTCOMES, (outcome) => summary.outcomes[outcome].rows);
  await recordReceipt(tx, { actor, table, fileName, digest, outcomes });
  const after = { digest, ...outcomes };
  await recordAudit(tx, {
    actor,
    action: "data.import",
    subject: `table:${table}`,
    reason,
    after,
  });
}

/** One transaction, which writes only when every row is acceptable. The caller syncs the summaries. */
export async function importFile(context: Context, request: ImportRequest): Promise<ImportSummary> {
  const { table, file, dryRun, dateOrder, decimalMark, repeatedHour, progress = (): void => {} } = request;
  await refuseImport(context, table);
  const timeZone = request.timeZone ?? context.settings.timeZone;

  const embedded = context.db.kind !== "server";
  const attached = !embedded && table !== "signals";
  const author = { actor: request.actor, reason: request.reason ?? `Import of ${file.name}` };

  async function destinationOf(tx: Tx, lastPosition: number): Promise<Destination> {
    if (table === "signals") return intoSignals(tx, embedded);
    await markRepeats(tx, table);
    return attached ? intoRollouts(tx, author) : intoEmbedded(tx, table, lastPosition, progress);
  }

  async function work(tx: Tx): Promise<ImportSummary> {
    await createStaging(tx, table);
    const { facts, problems, lastPosition } = await readFile(
      { table, file, timeZone, conventions: { dateOrder, decimalMark, repeatedHour } },
      async (batch, bytesRead) => {
        await stageRows(tx, table, batch);
        progress("Reading the file", bytesRead, file.bytes);
      },
    );
    const destination = await destinationOf(tx, lastPosition);
    const stored = mergeRejections(await destination.judge(facts.absentColumns), problems);
    const outcomes = recordOf(OUTCOMES, (outcome) => stored.outcomes[outcome] ?? NO_ROWS);
    const [earlier] = facts.digest ? await listReceipts(tx, 1, facts.digest) : [];

    const summary: ImportSummary = {
      table,
      fileName: file.name,
      attached,
      status: stored.problems.length > 0 ? "refused" : dryRun ? "previewed" : "imported",
      rows: sum(OUTCOMES, (outcome) => outcomes[outcome].rows),
      outcomes,
      problems: stored.problems,
      strangers: stored.strangers ?? NO_ROWS,
      importedBefore: earlier?.at ?? null,
      ...facts,
    };
    if (summary.status === "imported" && facts.digest) {
      if (request.previewed && request.previewed !== outcomeCounts(summary))
        throw new UserError(
          "Nothing was imported: the stored rows have changed since the preview. Preview it again.",
          409,
        );
      await destination.apply();
      await discardScan(tx);
      await leaveReceipt(tx, summary, facts.digest, author);
    }
    return summary;
  }
  return context.db.write("import", work, LONG_WORK);
}
