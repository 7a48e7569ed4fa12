import type { QueryResultRow } from "pg";
import { type Bench, timed } from "@/bench/bench";
import { resolvePeriod } from "@/lib/time/period";
import { fixture } from "@/testing/game-database";

export type Question = { page: string; name: string; sql: string };
export type Answers = { msByPage: Record<string, number>; rows: Record<string, QueryResultRow[]> };

/** The baseline's queries. Those on the log start where the `90d` range does, so that the figures can be compared. */
export function directQuestions(): Question[] {
  const { start } = resolvePeriod({ range: "90d" }, { now: Date.now(), timeZone: "UTC" });
  return [...fixture("direct.sql").matchAll(/^-- (\w+)\/(\S+)\n([^;]+);/gm)].map(
    ([, page = "", name = "", sql = ""]) => ({
      page,
      name,
      sql: sql.replace(
        `"timestamp" >= now() - interval '90 days'`,
        `"timestamp" >= timestamptz '${new Date(start).toISOString()}'`,
      ),
    }),
  );
}

export async function ask(
  questions: Question[],
  run: (sql: string) => Promise<QueryResultRow[]>,
): Promise<Answers> {
  const answers: Answers = { msByPage: {}, rows: {} };
  for (const { page, name, sql } of questions) {
    const { result, ms } = await timed(() => run(sql));
    answers.msByPage[page] = (answers.msByPage[page] ?? 0) + ms;
    answers.rows[`${page}/${name}`] = result;
  }
  return answers;
}

export function askPostgres({ game }: Bench): Promise<Answers> {
  return ask(directQuestions(), (sql) => game.query(sql));
}
