import type { Command } from "commander";
import type { RawFilters } from "@/lib/filters";
import { METRICS } from "@/lib/game";
import { DEFAULT_RANGE, RANGES } from "@/lib/view";

export type ReportOptions = RawFilters & { json?: boolean };

export function withFilterOptions(command: Command): Command {
  return command
    .option("--range <range>", `${RANGES.join(", ")} (default ${DEFAULT_RANGE})`)
    .option("--from <day>", "first day, such as 2026-03-08")
    .option("--to <day>", "last day, included")
    .option("--chapter <number>", "1 to 5")
    .option("--cohort <name>", "a cohort, or unassigned")
    .option("--metric <name>", METRICS.join(", "));
}
