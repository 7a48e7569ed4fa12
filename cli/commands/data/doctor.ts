import type { Command } from "commander";
import { printReport } from "@/cli/output";
import { describeHealth } from "@/cli/reports/health";
import { withContext } from "@/cli/with-context";
import { UserError } from "@/lib/errors";
import { roleSql } from "@/lib/health/role-sql";
import { healthReport } from "@/server/health/report";
import { prepareDatabase } from "@/server/prepare-database";

type Options = { json?: boolean; roleSql?: boolean; role: string };

async function examine({ json, role }: Options): Promise<void> {
  const report = await withContext(async (context) => {
    // A new data folder has no tables to examine until it is prepared.
    const attached = context.db.kind === "server";
    if (!attached) await prepareDatabase(context);
    // A standby would pass every check, and refuse the first write.
    await context.db.write("open a writing transaction", async () => {});
    return { ...(await healthReport(context, "readOnly")), roleSql: roleSql(role) };
  });
  printReport(report, json, () => [
    ...describeHealth(report),
    "A role with the least rights:",
    report.roleSql,
  ]);
  const blockers = report.checks.filter(
    ({ id, level }) => level === "critical" && ["reading", "rowSecurity"].includes(id),
  );
  if (blockers.length > 0) throw new UserError(blockers.map(({ summary }) => summary).join(" "));
}

export function addDoctorCommand(program: Command): void {
  program
    .command("doctor")
    .description(
      "check the connection, rights, schema, exposure and data, and print each fix; changes nothing",
    )
    .option("--json", "print the checks as JSON")
    .option("--role-sql", "print only the SQL that makes a role with the least rights")
    .option("--role <name>", "that role's name", "shadowboard_app")
    .action(async (options: Options) => {
      if (!/^[a-z_][a-z0-9_]{0,49}$/.test(options.role)) {
        throw new UserError("--role takes up to 50 lower-case letters, digits and underscores.");
      }
      if (options.roleSql) console.log(roleSql(options.role));
      else await examine(options);
    });
}
