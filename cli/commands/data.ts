import type { Command } from "commander";

export function addDataCommands(_parent: Command): void {}
