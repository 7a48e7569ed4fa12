import { FieldError } from "@/lib/action-result";
import { plural } from "@/lib/format";
import type { Placement, PlacementRow } from "@/lib/rollouts/placement";

const PROBLEMS_SHOWN = 10;
const HEADING = /^(user|player)?_?id$/i;

/** Ids as people paste them: down a column with its heading, or in a row, quoted or not. */
export function pastedRows(text: string, cohort: string, phase: number): PlacementRow[] {
  const rows = text
    .split(/\r\n?|\n/)
    .flatMap((line, index) =>
      (line.match(/[^\s,;"'[\]]+/g) ?? []).map((userId) => ({ line: index + 1, userId, cohort, phase })),
    )
    .filter(({ userId }, index) => index > 0 || !HEADING.test(userId));
  if (rows.length === 0) throw new FieldError("players", "paste at least one player id");
  return rows;
}

export function refuseRejected(placements: Placement[]): void {
  const problems = placements
    .filter(({ outcome }) => outcome === "rejected")
    .map(({ line, why }) => `Line ${line}: ${why}.`);
  if (problems.length === 0) return;
  const rest =
    problems.length > PROBLEMS_SHOWN ? ` And ${plural(problems.length - PROBLEMS_SHOWN, "other")}.` : "";
  throw new FieldError("players", problems.slice(0, PROBLEMS_SHOWN).join(" ") + rest);
}
