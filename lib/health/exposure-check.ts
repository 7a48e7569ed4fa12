import { plural } from "@/lib/format";
import { ok, type Result } from "@/lib/health/report";

/** `open`: reaches other players' rows. Otherwise a policy lets players write rows of their own. */
export type Exposure = { table: string; ours: boolean; open: boolean; roles: string[] };

/** Supabase's Data API acts as `anon` for anyone with the public key, and as `authenticated` for any player. */
export function checkExposure(exposures: Exposure[]): Result {
  if (exposures.length === 0)
    return ok("Roles anon and authenticated reach nothing beyond a player's own rows.");
  const names = (open: boolean): string =>
    [
      ...new Set(
        exposures
          .filter((found) => found.open === open)
          .map(({ table, ours }) => (ours ? "schema shadowboard" : table)),
      ),
    ].join(", ");
  const statements = exposures.map(({ table, ours, open, roles }) => {
    const rights = open ? "all" : "insert, update, delete, truncate";
    return `revoke ${ours ? "all on schema shadowboard" : `${rights} on ${table}`} from ${[...roles, ...(ours ? ["public"] : [])].join(", ")};`;
  });
  const sentences = [
    names(true) && `Roles anon or authenticated reach every row of ${names(true)}.`,
    names(false) && `Players can rewrite their own rows of ${names(false)}.`,
  ];
  return {
    level: names(true) ? "critical" : "warning",
    summary: `${plural(exposures.length, "table is", "tables are")} exposed. ${sentences.filter(Boolean).join(" ")}`,
    count: exposures.length,
    effect:
      "Whoever holds the game's public key may read players' data, or forge the rows that the figures rest on.",
    fix: "Make sure that the game's server connects as service_role or as the tables' owner. Then, as an administrator, run:",
    sql: [...new Set(statements)].join("\n"),
  };
}
