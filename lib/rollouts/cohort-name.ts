import { MAX_COHORT_LENGTH, UNASSIGNED_COHORT } from "@/lib/game";

/** What is wrong with a cohort's name, if anything. Postgres counts characters, not UTF-16 units. */
export function cohortNameProblem(name: string): string | null {
  const length = [...name].length;
  if (length === 0) return "needs a name";
  if (length > MAX_COHORT_LENGTH)
    return `has ${length} characters, and the game stores at most ${MAX_COHORT_LENGTH}`;
  if (/[\p{Cc}\p{Cs}]/u.test(name)) return "cannot hold a control character";
  return name === UNASSIGNED_COHORT ? "is the name for players who have no cohort" : null;
}
