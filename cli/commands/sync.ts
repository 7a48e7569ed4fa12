import type { Command } from "commander";

export function addSyncCommand(_parent: Command): void {}
