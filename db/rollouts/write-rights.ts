import type { Tx } from "@/db/database";
import { writeStanding } from "@/db/health/rights";

/** Why our role cannot change assignments, if it cannot. Without a policy, an update would quietly change no row. */
export async function assignmentWriteProblem(tx: Tx): Promise<string | null> {
  const { role, lacking } = await writeStanding(tx, ["rollouts"]);
  if (lacking.length === 0) return null;
  const cause = lacking.every(({ granted }) => granted)
    ? "has no row-level security policy to write"
    : "may not write";
  return `Cohorts cannot be changed: the database role ${role} ${cause} bayesian_ab_assignments. \`shadowboard doctor\` prints the SQL that allows it.`;
}
