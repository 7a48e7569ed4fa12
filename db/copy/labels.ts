import { type SQL, sql } from "drizzle-orm";
import type { Workspace } from "@/db/copy/copy";
import { stampedIn, stampOf } from "@/db/copy/sql";
import { FIRST_RELEASE } from "@/lib/releases/release";
import type { Span } from "@/lib/time/period";

// What people have said of a message: its release, and whether it is excluded. Both are stored with it.

/** Each is over a row with `stamp` and `player`. */
export type Labels = { release: SQL; excluded: SQL };

export const IS_EXCLUDED_PLAYER: SQL = sql`player in (select player from exclusions join directory using (userId))`;

type Declared = { releases: { name: string; since: number }[]; spans: Span[]; anyPlayer: boolean };

/** Written out, since a join on ranges of time would slow down every load. */
export async function readLabels({ rows }: Workspace): Promise<Labels> {
  const [found] = await rows<Declared>(sql`
    select array(select {name: name, since: since} from releases order by since desc) as releases,
           array(select {start: start, "end": "end"} from exclusions where userId is null) as spans,
           exists (from exclusions where userId is not null) as anyPlayer`);
  const { releases, spans, anyPlayer } = found as Declared;
  const latestFirst = releases.map(({ name, since }) => sql`when stamp >= ${stampOf(since)} then ${name}`);
  const causes = [...spans.map(stampedIn), anyPlayer ? IS_EXCLUDED_PLAYER : sql`false`];
  return {
    release: sql`(case ${sql.join(latestFirst, sql` `)} when true then ${FIRST_RELEASE} end)`,
    excluded: sql`(${sql.join(causes, sql` or `)})`,
  };
}

/** Corrects the messages that are already loaded, and adds to `changed_days` and `logged_changes`. */
export async function relabel(workspace: Workspace): Promise<void> {
  const { rows } = workspace;
  const changes = await rows(
    sql`select serial from releases_changes union all select serial from exclusions_changes limit 1`,
  );
  if (changes.length === 0) return;
  const { release, excluded } = await readLabels(workspace);
  const isWrong = sql`release <> ${release} or excluded <> ${excluded}`;
  await rows(
    sql`insert into logged_changes select distinct player from messages where excluded <> ${excluded}`,
  );
  await rows(sql`insert into changed_days select distinct day from messages where ${isWrong}`);
  await rows(sql`update messages set release = ${release}, excluded = ${excluded} where ${isWrong}`);
}
