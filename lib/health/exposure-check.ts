import { plural } from "@/lib/format";
import { type Policy, type Reach, reachOf } from "@/lib/health/policy";
import { ok, type Result } from "@/lib/health/report";
import type { Command } from "@/lib/health/role-sql";

export type ApiGrant = {
  table: string;
  ours: boolean;
  role: string;
  command: Command;
  rowSecurity: boolean;
  /** Every role has some right on the table. */
  toPublic: boolean;
  policies: Policy[];
};

type Exposure = ApiGrant & { reach: Reach };

const distinct = (texts: string[]): string[] => [...new Set(texts)];

/** Takes reading away only where it is exposed, so that players can still read their own rows. */
function revocation(table: string, exposures: Exposure[]): string {
  const here = exposures.filter((exposure) => exposure.table === table);
  const roles = distinct(here.flatMap(({ role, toPublic }) => (toPublic ? [role, "public"] : [role])));
  if (here.some(({ ours }) => ours))
    return `revoke all on schema shadowboard from ${distinct([...roles, "public"]).join(", ")};`;
  const rights = here.some(({ command }) => command === "select")
    ? "all"
    : "insert, update, delete, truncate";
  return `revoke ${rights} on ${table} from ${roles.join(", ")};`;
}

/** Supabase's Data API acts as `anon` for anyone with the public key, and as `authenticated` for any player. */
export function checkExposure(grants: ApiGrant[]): Result {
  const exposures = grants
    .map(
      (grant): Exposure => ({
        ...grant,
        reach: grant.rowSecurity ? reachOf(grant.policies, grant.role) : "others",
      }),
    )
    .filter(({ reach, command }) => reach !== "none" && (reach !== "own" || command !== "select"));
  if (exposures.length === 0)
    return ok("Roles anon and authenticated reach nothing beyond a player's own rows.");
  const names = (wanted: Reach): string =>
    distinct(
      exposures
        .filter(({ reach }) => reach === wanted)
        .map(({ table, ours }) => (ours ? "schema shadowboard" : table)),
    ).join(", ");
  const sentences = [
    names("others") && `Roles anon or authenticated reach other players' rows of ${names("others")}.`,
    names("unknown") &&
      `A policy on ${names("unknown")} may let them reach other players' rows: its text does not tell whom it admits.`,
    names("own") && `Players can rewrite their own rows of ${names("own")}.`,
  ];
  const tables = distinct(exposures.map(({ table }) => table));
  return {
    level: names("others") ? "critical" : "warning",
    summary: `${plural(tables.length, "table is", "tables are")} exposed. ${sentences.filter(Boolean).join(" ")}`,
    count: tables.length,
    effect:
      "Whoever holds the game's public key may read players' data, or forge the rows that the figures rest on.",
    fix: "Make sure that the game's server connects as service_role or as the tables' owner. Then, as an administrator, run:",
    sql: distinct(tables.map((table) => revocation(table, exposures))).join("\n"),
  };
}
