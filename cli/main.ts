import { existsSync } from "node:fs";
import { Command, CommanderError } from "commander";
import { addAccessCommands } from "@/cli/commands/access";
import { addDataCommands } from "@/cli/commands/data";
import { addGateCommand } from "@/cli/commands/gate";
import { addMigrateCommand } from "@/cli/commands/migrate";
import { addStartCommand } from "@/cli/commands/start";
import { addSyncCommand } from "@/cli/commands/sync";
import { addAgreementReport } from "@/cli/reports/agreement";
import { addExploreReport } from "@/cli/reports/explore";
import { addHealthReport } from "@/cli/reports/health";
import { addJourneysReport } from "@/cli/reports/journeys";
import { addLatencyReport } from "@/cli/reports/latency";
import { addPlayerReport } from "@/cli/reports/player";
import { addPopulationReport } from "@/cli/reports/population";
import { addExclusionsReport, addReleasesReport } from "@/cli/reports/releases";
import { addReviewsReport } from "@/cli/reports/reviews";
import { addRolloutReport } from "@/cli/reports/rollout";
import { addSignalsReport } from "@/cli/reports/signals";
import { addStatusReport } from "@/cli/reports/status";
import { addScenarioReport, addTuneCommand } from "@/cli/reports/tuning";
import manifest from "@/package.json" with { type: "json" };

const ERROR_EXIT_CODE = 2;

const program = new Command("shadowboard").description(manifest.description).version(manifest.version);
program.exitOverride().showSuggestionAfterError();

addStartCommand(program);
addMigrateCommand(program);
addSyncCommand(program);

const report = program.command("report").description("print a report");
addStatusReport(report);
addAgreementReport(report);
addLatencyReport(report);
addExploreReport(report);
addReleasesReport(report);
addExclusionsReport(report);
addPopulationReport(report);
addJourneysReport(report);
addHealthReport(report);
addRolloutReport(report);
addPlayerReport(report);
addReviewsReport(report);
addScenarioReport(report);
addSignalsReport(report);

addGateCommand(program);
addTuneCommand(program);
addDataCommands(program);
addAccessCommands(program);

// A reader such as `head` may leave before the output ends.
process.stdout.on("error", (error: NodeJS.ErrnoException) =>
  process.exit(error.code === "EPIPE" ? process.exitCode : ERROR_EXIT_CODE),
);

try {
  if (existsSync(".env")) process.loadEnvFile();
  await program.parseAsync();
} catch (error) {
  // Commander has printed its own message, or the help.
  if (!(error instanceof CommanderError))
    console.error(`error: ${error instanceof Error ? error.message : error}`);
  if (!(error instanceof CommanderError && error.exitCode === 0)) process.exitCode = ERROR_EXIT_CODE;
}
