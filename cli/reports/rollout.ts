import type { Command } from "commander";

export function addRolloutReport(_parent: Command): void {}
