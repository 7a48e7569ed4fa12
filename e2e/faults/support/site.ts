import { sql } from "drizzle-orm";
import { rows } from "@/db/database";
import { SESSION_COOKIE } from "@/lib/access/sign-in-rules";
import type { Context } from "@/server/context";
import { openContext } from "@/server/open-context";
import { migrateDatabase } from "@/server/prepare-database";
import { readSettings } from "@/server/settings";
import { join } from "@/testing/people";
import type { App } from "@/testing/start-app";

/** Lends the database to the test, as another process of ours would have it. */
export async function onDatabase<Result>(
  environment: Record<string, string>,
  use: (context: Context) => Promise<Result>,
): Promise<Result> {
  const context = await openContext(readSettings(environment), "silent");
  try {
    await migrateDatabase(context, { gameTables: true });
    return await use(context);
  } finally {
    await context.close();
  }
}

export const query = (context: Context, text: string) =>
  context.db.write("test", (tx) => rows<Record<string, unknown>>(tx, sql.raw(text)));

/** The headers of a signed-in admin. */
export async function adminHeaders(context: Context) {
  const session = await join(context, "admin@example.com", "admin");
  return { cookie: `${SESSION_COOKIE}=${encodeURIComponent(session)}` };
}

export async function getJson(app: App, path: string, headers: Record<string, string>) {
  return (await fetch(`${app.url}/api/v1/${path}`, { headers })).json();
}

/** The composite's figures as the dashboard gives them, to be held against `DIRECT_FIGURES`. */
export async function shownFigures(app: App, headers: Record<string, string>) {
  const { metrics, status } = await getJson(app, "reports/agreement?range=90d", headers);
  if (status?.backfill !== null) return "not ready";
  return { pairs: metrics.composite.pairs, mae: metrics.composite.mae.toFixed(6) };
}

export const DIRECT_FIGURES = `select count(*)::int as pairs, round(avg(abs(bay_composite - det_composite)), 6)::text as mae
  from bayesian_shadow_log`;

/** Messages from 20 players, evenly over the past `days`. */
export const messagesOver = (days: number, count: number) => `
  insert into bayesian_shadow_log (user_id, "timestamp", chapter, det_composite, bay_composite)
  select (array(select user_id from bayesian_states order by 1))[1 + n % 20],
         now() - n * interval '${days} days' / ${count}, 1, 10 + n % 31, 10 + n % 31 + n % 7
  from generate_series(1, ${count}) n`;

/** Why a response is not a whole page or answer, if it is not. Next streams a failure under a status of 200. */
export async function failureOf(response: Response): Promise<string | undefined> {
  const text = await response.text();
  if (response.status >= 500) return `status ${response.status}`;
  return /digest\\?":\\?"\d|data-dgst="\d|The database cannot be read/.exec(text)?.[0];
}
