import type { Command } from "commander";

export function addLatencyReport(_parent: Command): void {}
