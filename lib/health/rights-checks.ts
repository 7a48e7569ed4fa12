import { ok, type Result } from "@/lib/health/report";
import { grantSql, type WriteRight } from "@/lib/health/role-sql";

type Problem = { blocking: boolean; cause: string; fix: string; sql: string | null };

export function checkProblems(problems: Problem[], sound: string): Result {
  if (problems.length === 0) return ok(sound);
  const distinct = (texts: (string | null)[]): string[] => [
    ...new Set(texts.filter((text) => text !== null)),
  ];
  return {
    level: problems.some(({ blocking }) => blocking) ? "critical" : "warning",
    summary: problems.map(({ cause }) => cause).join(" "),
    count: problems.length,
    effect: "Figures from part of the data would be wrong, so the sync stops until this is fixed.",
    fix: distinct(problems.map(({ fix }) => fix)).join(" "),
    sql: distinct(problems.map((problem) => problem.sql)).join("\n") || undefined,
  };
}

export type WriteStanding = {
  role: string;
  /** `exemptions` is the SQL that frees the role from restrictive policies. */
  lacking: (WriteRight & { feature: string; granted: boolean; exemptions: string[] })[];
};

export function checkWriting({ role, lacking }: WriteStanding): Result {
  if (lacking.length === 0) return ok(`Role ${role} may run rollouts, reset states, erase and prune.`);
  return {
    level: "notice",
    summary: `Role ${role} lacks the rights for ${[...new Set(lacking.map(({ feature }) => feature))].join(", ")}.`,
    count: lacking.length,
    effect: "None on the figures. Those actions are refused.",
    fix: "If you want them, as an administrator, run:",
    sql: [
      ...lacking.map(({ table, command }) => grantSql(role, table, command)),
      ...new Set(lacking.flatMap(({ exemptions }) => exemptions)),
    ].join("\n"),
  };
}
