import { boolean, jsonb } from "drizzle-orm/pg-core";
import { shadowboard } from "@/db/namespace";
import type { Scan } from "@/lib/health/scan";

/** Disposable: the last result of the health checks that read the whole log. */
export const healthScan = shadowboard.table("health_scan", {
  singleton: boolean().primaryKey().default(true),
  scan: jsonb().$type<Scan>().notNull(),
});
