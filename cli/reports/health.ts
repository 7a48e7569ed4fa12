import type { Command } from "commander";

export function addHealthReport(_parent: Command): void {}
