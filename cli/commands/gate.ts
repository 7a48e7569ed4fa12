import type { Command } from "commander";

export function addGateCommand(_parent: Command): void {}
