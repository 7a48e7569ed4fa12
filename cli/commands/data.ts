import type { Command } from "commander";
import { addDoctorCommand } from "@/cli/commands/data/doctor";
import { addExportCommand } from "@/cli/commands/data/export";
import { addForgetCommand } from "@/cli/commands/data/forget";
import { addImportCommand } from "@/cli/commands/data/import";
import { addMaintainCommand } from "@/cli/commands/data/maintain";

export function addDataCommands(program: Command): void {
  addImportCommand(program);
  addExportCommand(program);
  addDoctorCommand(program);
  addMaintainCommand(program);
  addForgetCommand(program);
}
