import { createWriteStream, statSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { extname } from "node:path";
import { pipeline } from "node:stream/promises";
import type { Command } from "commander";
import { withContext } from "@/cli/with-context";
import type { RawFilters } from "@/lib/filters";
import { TABLES } from "@/lib/transfer/tables";
import { FORMATS } from "@/lib/transfer/writers";
import { RANGES } from "@/lib/view";
import { exportTable, planExport } from "@/server/export/export-table";
import { prepareDatabase } from "@/server/prepare-database";

/** Under another name first: an export that fails must not look whole, or destroy an earlier one. */
async function writeWhole(path: string, content: AsyncIterable<string>): Promise<void> {
  const isDevice = statSync(path, { throwIfNoEntry: false })?.isFile() === false;
  if (isDevice) return pipeline(content, createWriteStream(path));
  const draft = `${path}.${process.pid}.part`;
  try {
    await pipeline(content, createWriteStream(draft));
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}

export function addExportCommand(program: Command): void {
  program
    .command("export")
    .description("write one of the game's tables as a file that imports back unchanged")
    .argument("<table>", TABLES.join(", "))
    .argument("[file]", "where to write (default: standard output)")
    .option("--format <format>", `${FORMATS.join(", ")} (default: the file's extension, or csv)`)
    .option("--range <range>", `log only: ${RANGES.join(", ")} (default: all of it)`)
    .option("--from <day>", "log only: first day, such as 2026-03-08")
    .option("--to <day>", "log only: last day, included")
    .option("--chapter <number>", "log only: 1 to 5")
    .option("--cohort <name>", "assignments only")
    .action((table: string, path: string | undefined, options: RawFilters) =>
      withContext(async (context) => {
        const format = FORMATS.find((name) => extname(path ?? "").toLowerCase() === `.${name}`);
        const plan = planExport(context, { format, ...options, table });
        await prepareDatabase(context);
        const content = exportTable(context, plan);
        await (path && path !== "-" ? writeWhole(path, content) : pipeline(content, process.stdout));
      }),
    );
}
