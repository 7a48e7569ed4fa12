import { sql } from "drizzle-orm";
import { onlyRow, type Tx } from "@/db/database";
import { policyAppliesTo } from "@/db/game/catalog";

/** Why our role cannot change assignments, if it cannot. Without a policy, an update would quietly change no row. */
export async function assignmentWriteProblem(tx: Tx): Promise<string | null> {
  const { role, granted, permitted } = await onlyRow<{ role: string; granted: boolean; permitted: boolean }>(
    tx,
    sql`
      select current_user as role,
             has_table_privilege(game, 'insert') and has_table_privilege(game, 'update') as granted,
             not row_security_active(game) or (
               select bool_or(polcmd in ('*', 'a')) and bool_or(polcmd in ('*', 'w')) from pg_policy
               where polrelid = game and polpermissive
                 and ${policyAppliesTo()}
             ) is true as permitted
      from to_regclass('bayesian_ab_assignments') game`,
  );
  if (granted && permitted) return null;
  const cause = granted ? "has no row-level security policy to write" : "may not write";
  return `Cohorts cannot be changed: the database role ${role} ${cause} bayesian_ab_assignments. \`shadowboard doctor\` prints the SQL that allows it.`;
}
