import type { Command } from "commander";

export function addAccessCommands(_parent: Command): void {}
