import type { Command } from "commander";

export function addPlayerReport(_parent: Command): void {}
