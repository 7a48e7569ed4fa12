import { TABLE_NAMES } from "@/lib/transfer/tables";

export type Command = "select" | "insert" | "update" | "delete";
export type WriteRight = { table: string; command: Command };

const { log, states, assignments } = TABLE_NAMES;

/** What each feature that writes to the game's tables needs. Everything else only reads. */
export const WRITING_FEATURES: Record<string, WriteRight[]> = {
  rollouts: [
    { table: assignments, command: "insert" },
    { table: assignments, command: "update" },
  ],
  "state resets": [{ table: states, command: "update" }],
  "erasure and pruning": [log, states, assignments].map((table) => ({ table, command: "delete" })),
};

/** The policy matters only where the table has row-level security. `role` is quoted as SQL needs. */
export function grantSql(role: string, table: string, command: Command): string {
  const policy = `"${command} by ${role.replaceAll('"', "")}" on ${table}`;
  return [
    `grant ${command} on ${table} to ${role};`,
    `drop policy if exists ${policy};`,
    `create policy ${policy} for ${command} to ${role} ${command === "insert" ? "with check" : "using"} (true);`,
  ].join("\n");
}

/**
 * Gives a role our schema and its tables. An administrator who is no superuser must first belong to that role.
 * The grantee is named, because `to current_user` crashes a server that runs Supabase's supautils before 3.2.3.
 */
export function handOverSchemaSql(role: string): string {
  const inText = role.replaceAll("'", "''");
  return `do $$ begin execute 'grant ${inText} to ' || quote_ident(current_user); end $$;
create schema if not exists shadowboard;
alter schema shadowboard owner to ${role};
do $$ declare ours regclass; begin
  for ours in select oid from pg_class where relnamespace = 'shadowboard'::regnamespace and relkind = 'r' loop
    execute 'alter table ' || ours || ' owner to ${inText}';
  end loop;
end $$;`;
}

/** Makes a role that can do all that Shadowboard does and no more, and hands it our schema. */
export function roleSql(role: string): string {
  const features = Object.entries(WRITING_FEATURES).map(
    ([feature, rights]) =>
      `-- Only for ${feature}.\n${rights.map(({ table, command }) => grantSql(role, table, command)).join("\n")}`,
  );
  return `-- Run as the owner of the game's tables. Then set a password, in psql with: \\password ${role}
create role ${role} login;
${handOverSchemaSql(role)}

-- For the dashboard.
grant usage on schema public to ${role};
${[log, states, assignments].map((table) => grantSql(role, table, "select")).join("\n")}

${features.join("\n\n")}`;
}
