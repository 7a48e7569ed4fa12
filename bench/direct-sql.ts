import type { QueryResultRow } from "pg";
import { type Bench, timed } from "@/bench/bench";
import { resolvePeriod } from "@/lib/time/period";
import { fixture } from "@/testing/game-database";

/** `ms` has the time of each query, such as "latency/trend", and the sum for each page, such as "latency". */
export type Answers = { ms: Record<string, number>; rows: Record<string, QueryResultRow[]> };

/** The baseline's queries. Those on the log start where the `90d` range does, so that the figures can be compared. */
export async function askPostgres({ game }: Bench): Promise<Answers> {
  const { start } = resolvePeriod({ range: "90d" }, { now: Date.now(), timeZone: "UTC" });
  const script = `${fixture("direct.sql")}\n${fixture("explore.sql")}`.replaceAll(
    `"timestamp" >= now() - interval '90 days'`,
    `"timestamp" >= timestamptz '${new Date(start).toISOString()}'`,
  );
  const answers: Answers = { ms: {}, rows: {} };
  for (const [, name = "", page = "", sql = ""] of script.matchAll(/^-- ((\w+)\/\S+)\n([^;]+);/gm)) {
    const { result, ms } = await timed(() => game.query(sql));
    Object.assign(answers.ms, { [name]: ms, [page]: (answers.ms[page] ?? 0) + ms });
    answers.rows[name] = result;
  }
  return answers;
}
