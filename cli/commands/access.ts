import type { Command } from "commander";
import { commandActor } from "@/cli/command-actor";
import { textTable } from "@/cli/output";
import { withContext } from "@/cli/with-context";
import { personChoice, personInput } from "@/lib/access/people";
import { LINK_DAYS } from "@/lib/access/sign-in-rules";
import { tokenChoice, tokenInput } from "@/lib/access/tokens";
import { parseInput } from "@/lib/parse-input";
import { ROLES, TOKEN_ROLES } from "@/lib/roles";
import { addPerson, resetPassword } from "@/server/access/people";
import { createToken, listTokens, revokeToken } from "@/server/access/tokens";
import type { Context } from "@/server/context";
import { migrateDatabase } from "@/server/prepare-database";
import { DEFAULT_PORT } from "@/server/settings";

const ROLE_HELP = ROLES.join(", ");

function withTables<Result>(use: (context: Context) => Promise<Result>): Promise<Result> {
  return withContext(async (context) => {
    await migrateDatabase(context);
    return use(context);
  });
}

function printPasswordLink(email: string, issue: (context: Context) => Promise<string>): Promise<void> {
  return withTables(async (context) => {
    const origin = context.settings.publicUrl ?? `http://127.0.0.1:${process.env.PORT || DEFAULT_PORT}`;
    const path = await issue(context);
    console.error(`${email} chooses a password at this link. It works once, within ${LINK_DAYS} days.`);
    console.log(origin + path);
  });
}

function addUserCommands(user: Command): void {
  user
    .command("add <email>")
    .description("add a person, and print the link at which they choose a password")
    .requiredOption("--role <role>", ROLE_HELP)
    .action((email: string, options: { role: string }) => {
      const person = parseInput(personInput, { email, ...options });
      return printPasswordLink(person.email, (context) => addPerson(context, commandActor(), person));
    });
  user
    .command("reset <email>")
    .description("print a link at which a person chooses a new password")
    .action((typed: string) => {
      const { email } = parseInput(personChoice, { email: typed });
      return printPasswordLink(email, (context) => resetPassword(context, commandActor(), email));
    });
}

function addTokenCommands(token: Command): void {
  token
    .command("create")
    .description("print a new token, which only reads or only sends signals")
    .requiredOption("--role <role>", TOKEN_ROLES.join(", "))
    .option("--name <name>", "what it is for", "Unnamed")
    .action(async (options: unknown) => {
      const input = parseInput(tokenInput, options);
      console.log(await withTables((context) => createToken(context, commandActor(), input)));
    });
  token
    .command("list")
    .description("list the tokens")
    .action(async () => {
      const rows = (await withTables(listTokens)).map(({ id, name, role, createdBy, createdAt }) => [
        String(id),
        name,
        role,
        createdBy,
        createdAt.toISOString(),
      ]);
      console.log(textTable(["Id", "Name", "Role", "Made by", "Made"], rows));
    });
  token
    .command("revoke <id>")
    .description("end a token's access")
    .action(async (typed: string) => {
      const { id } = parseInput(tokenChoice, { id: Number(typed) });
      await withTables((context) => revokeToken(context, commandActor(), id));
      console.log(`Token ${id} is revoked.`);
    });
}

export function addAccessCommands(program: Command): void {
  addUserCommands(program.command("user").description("manage who can sign in"));
  addTokenCommands(program.command("token").description("manage tokens for scripts"));
}
