import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Context } from "@/server/context";
import { query } from "./site";
import { expect } from "./test";

/**
 * Holds a transaction still once it has inserted a row that meets `condition`, so that a fault strikes in the
 * middle of the work however busy the machine is. It talks through files in the cluster's folder, because the
 * embedded database has no second connection.
 */
export async function setTrap(context: Context, cluster: string, table: string, condition = "true") {
  const name = `trap_${crypto.randomUUID().slice(0, 8)}`;
  const [armed, sprung] = [join(cluster, name), join(cluster, `${name}.sprung`)];
  const isArmed = `(pg_stat_file('${name}', true)).size is not null`;
  await query(
    context,
    `create function ${name}() returns trigger language plpgsql as $$ begin
       if ${isArmed} and ${condition} then
         execute format('copy (select) to %L', current_setting('data_directory') || '/${name}.sprung');
         while ${isArmed} loop perform pg_sleep(0.05); end loop;
       end if;
       return null;
     end $$`,
  );
  await query(
    context,
    `create trigger ${name} after insert on ${table} for each row execute function ${name}()`,
  );
  writeFileSync(armed, "");

  /** Waits until the trap has sprung, runs `fault`, and disarms it. */
  return async (fault: () => unknown) => {
    try {
      await expect.poll(() => existsSync(sprung), { message: `an insert into ${table}` }).toBe(true);
      await fault();
    } finally {
      rmSync(armed);
    }
  };
}

/** Catches a backfill after ten slices, with the eleventh half written. */
export const trapBackfill = (context: Context, cluster: string) =>
  setTrap(context, cluster, "shadowboard.log_slices", "(select count(*) from shadowboard.log_slices) > 10");
