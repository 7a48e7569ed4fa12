import type { Command } from "commander";
import type { RawFilters } from "@/lib/filters";
import { METRICS } from "@/lib/game";
import { DIMENSION_NAMES, DIMENSIONS, describeValues } from "@/lib/query/dimensions";
import { DEFAULT_RANGE, RANGES } from "@/lib/view";

export type ReportOptions = RawFilters & { json?: boolean };

export function withFilterOptions(command: Command): Command {
  command
    .option("--range <range>", `${RANGES.join(", ")} (default ${DEFAULT_RANGE})`)
    .option("--from <day or time>", "the first day, such as 2026-03-08, or a time, such as 2026-03-08T14:30Z")
    .option("--to <day or time>", "the last day, included, or a time, not included")
    .option("--exclusions <off>", "off: count the hours and players that have been excluded")
    .option("--metric <name>", METRICS.join(", "));
  const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
  for (const name of DIMENSION_NAMES)
    command.option(`--${name} <values>`, describeValues(DIMENSIONS[name]), collect);
  return command.addHelpText(
    "after",
    "\nGive <values> as anxious,guarded for either, or as not:anxious,guarded for neither.",
  );
}
