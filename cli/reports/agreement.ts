import type { Command } from "commander";

export function addAgreementReport(_parent: Command): void {}
