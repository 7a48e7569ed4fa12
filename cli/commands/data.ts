import type { Command } from "commander";
import { addExportCommand } from "@/cli/commands/data/export";
import { addImportCommand } from "@/cli/commands/data/import";

export function addDataCommands(program: Command): void {
  addImportCommand(program);
  addExportCommand(program);
}
