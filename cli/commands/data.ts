import type { Command } from "commander";
import { addExportCommand } from "@/cli/commands/data/export";
import { addForgetCommand } from "@/cli/commands/data/forget";
import { addImportCommand } from "@/cli/commands/data/import";
import { addMaintainCommand } from "@/cli/commands/data/maintain";

export function addDataCommands(program: Command): void {
  addImportCommand(program);
  addExportCommand(program);
  addMaintainCommand(program);
  addForgetCommand(program);
}
