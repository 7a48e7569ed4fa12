import type { TableDefinition } from "@/db/game/definitions";
import type { Host } from "@/db/game/host";
import { KEEP_STAMPS_SETTING } from "@/db/game/keep-stamps";

// Names are qualified: for a role called shadowboard, the search path begins with our own schema.

const STAMP_TRIGGER = [
  `create or replace function public.update_bayesian_states_timestamp() returns trigger
   language plpgsql set search_path = '' as $$
   begin
     new.version := old.version + 1;
     new.updated_at := now();
     return new;
   end $$`,
  `create trigger bayesian_states_update_timestamp before update on public.bayesian_states for each row
   when (current_setting('${KEEP_STAMPS_SETTING}', true) is distinct from 'on')
   execute function public.update_bayesian_states_timestamp()`,
];

function structure({ name, columns, indexes }: TableDefinition, host: Host): string[] {
  const parts = Object.entries(columns).map(([column, type]) => `"${column}" ${type}`);
  if (host.mayReferenceUsers) parts.push("foreign key (user_id) references auth.users on delete cascade");
  return [
    `create table public.${name} (${parts.join(", ")})`,
    ...Object.entries(indexes).map(([index, keys]) => `create index ${index} on public.${name} (${keys})`),
    ...(name === "bayesian_states" ? STAMP_TRIGGER : []),
  ];
}

/** The game's server may do anything; a player may only read their own state. */
function security({ name }: TableDefinition, { apiRoles, hasAuthUid }: Host): string[] {
  const objects = [`table public.${name}`];
  if (name === "bayesian_shadow_log") objects.push(`sequence public.${name}_id_seq`);
  const statements = [
    `alter table public.${name} enable row level security`,
    ...objects.map((object) => `revoke all on ${object} from ${["public", ...apiRoles].join(", ")}`),
  ];
  if (apiRoles.includes("service_role")) {
    statements.push(
      ...objects.map((object) => `grant all on ${object} to service_role`),
      `create policy "Service role full access" on public.${name} to service_role using (true)`,
    );
  }
  if (name === "bayesian_states" && hasAuthUid && apiRoles.includes("authenticated")) {
    statements.push(
      `grant select on public.${name} to authenticated`,
      `create policy "Players read own state" on public.${name} for select to authenticated
       using (user_id = (select auth.uid()))`,
    );
  }
  return statements;
}

export function createStatements(table: TableDefinition, host: Host): string[] {
  return [...structure(table, host), ...security(table, host)];
}
