import { sql } from "drizzle-orm";
import { holds, type Tx } from "@/db/database";
import { canReach } from "@/db/game/catalog";
import { describeHost } from "@/db/game/host";
import { hiddenRows } from "@/db/game/row-security";
import type { WriteStanding } from "@/lib/health/rights-checks";
import { WRITING_FEATURES } from "@/lib/health/role-sql";

/** Under row-level security a grant is not enough: the policies must admit every row, or a write quietly skips some. */
export async function writeStanding(
  tx: Tx,
  features = Object.keys(WRITING_FEATURES),
): Promise<WriteStanding> {
  const lacking: WriteStanding["lacking"] = [];
  for (const feature of features) {
    for (const { table, command } of WRITING_FEATURES[feature] ?? []) {
      const granted = await holds(tx, sql`has_table_privilege(${table}::text, ${command})`);
      const hidden = await hiddenRows(tx, table, command);
      const exemptions = hidden?.restrictions.map(({ exemption }) => exemption) ?? [];
      if (!granted || hidden) lacking.push({ table, command, feature, granted, exemptions });
    }
  }
  return { role: (await describeHost(tx)).role, lacking };
}

/** The newest table stands for them all: migrations apply whole or not at all. */
export function hasOurTables(tx: Tx): Promise<boolean> {
  return canReach(tx, "shadowboard", "vanished_players", sql`has_table_privilege(oid, 'select')`);
}
