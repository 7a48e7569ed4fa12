import type { Command } from "commander";

export function addPopulationReport(_parent: Command): void {}
