import type { Command } from "commander";
import { printsFilteredReport } from "@/cli/filtered-report";
import { textTable } from "@/cli/output";
import { ABSENT, formatAs, formatCount } from "@/lib/format";
import type { SignalsReport } from "@/lib/signals/report";
import { signalsReport } from "@/server/signals/report";

function describe({ signals }: SignalsReport): string[] {
  const rows = signals.map(({ name, values, players, format, mean, newestAt }) => [
    name,
    formatCount(values),
    formatCount(players),
    formatAs(format, mean),
    newestAt ?? ABSENT,
  ]);
  return rows.length > 0 ? [textTable(["Signal", "Values", "Players", "Mean", "Newest"], rows)] : [];
}

export function addSignalsReport(report: Command): void {
  printsFilteredReport(
    report.command("signals").description("what the game has sent as signals"),
    signalsReport,
    describe,
  );
}
