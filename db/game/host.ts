import { sql } from "drizzle-orm";
import { onlyRow, type Tx } from "@/db/database";

/** What the database offers to new game tables. Plain Postgres has none of Supabase's parts. */
export type Host = {
  role: string;
  mayCreate: boolean;
  /** Whether our role may point foreign keys at `auth.users`. Null where there is no such table. */
  mayReferenceUsers: boolean | null;
  hasAuthUid: boolean;
  apiRoles: ("anon" | "authenticated" | "service_role")[];
};

/** Reads the catalogs, because naming an object in a schema that is closed to us is an error. */
export function describeHost(tx: Tx): Promise<Host> {
  return onlyRow<Host>(
    tx,
    sql`select quote_ident(current_user) as role,
               has_schema_privilege(to_regnamespace('public'), 'create') is true as "mayCreate",
               (select has_schema_privilege(relnamespace, 'usage') and has_any_column_privilege(oid, 'references')
                from pg_class where relname = 'users' and relnamespace = to_regnamespace('auth')) as "mayReferenceUsers",
               exists (select from pg_proc where proname = 'uid' and pronamespace = to_regnamespace('auth')) as "hasAuthUid",
               array(select rolname::text from pg_roles
                     where rolname in ('anon', 'authenticated', 'service_role')) as "apiRoles"`,
  );
}
