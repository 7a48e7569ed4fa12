import { FieldError } from "@/lib/action-result";
import { plural } from "@/lib/format";
import { CONTROL_COHORT } from "@/lib/game";
import { playerIdSchema } from "@/lib/player-id";
import { cohortNameProblem, cohortsOf, FIRST_PHASE, isLive, type Rollout } from "@/lib/rollouts/rollout";

/** A wish to put a player in a cohort. Without a phase, it is the one that has that cohort. */
export type PlacementRow = { line: number; userId: string; cohort: string; phase: number | null };

export type PresentAssignment = { cohort: string | null; phase: number | null };

export type Move = { userId: string; from: string | null; cohort: string; phase: number };

export type Placement = { line: number } & (
  | { outcome: "added" | "updated"; why: null; move: Move }
  | { outcome: "unchanged"; why: null }
  | { outcome: "repeated" | "rejected"; why: string }
);

export function playerIdOf(text: string): string | undefined {
  return playerIdSchema.safeParse(text).data;
}

function impliedPhase(cohort: string, present: PresentAssignment, rollouts: Rollout[]): number | null {
  const having = rollouts.filter(
    (rollout) => rollout.status !== "draft" && cohortsOf(rollout).includes(cohort),
  );
  if (present.cohort === cohort || having.some(({ phase }) => phase === present.phase)) return present.phase;
  const candidates = having.length > 1 ? having.filter(isLive) : having;
  if (candidates.length === 1) return candidates[0]!.phase;
  return rollouts.length === 0 ? FIRST_PHASE : null;
}

function ruleAgainst(
  { cohort, phase }: Move,
  present: PresentAssignment,
  rollouts: Rollout[],
): string | null {
  if (rollouts.some((other) => other.phase === present.phase && other.phase !== phase && isLive(other)))
    return `the player is in phase ${present.phase}, which has not ended`;
  const rollout = rollouts.find((other) => other.phase === phase);
  if (!rollout) return null;
  if (rollout.status === "draft") return `phase ${phase} has not started`;
  if (!cohortsOf(rollout).includes(cohort))
    return `phase ${phase} has the arms ${cohortsOf(rollout).join(", ")}, not ${cohort}`;
  return rollout.status === "rolled_back" && cohort !== CONTROL_COHORT
    ? `phase ${phase} was rolled back`
    : null;
}

/** Accounts for every row. `players` holds each player whom the game knows, and `rollouts` the attempts in force. */
export function decidePlacements(
  rows: PlacementRow[],
  players: Map<string, PresentAssignment>,
  rollouts: Rollout[],
): Placement[] {
  const firsts = new Map<string, { line: number; cohort: string; phase: number }>();
  return rows.map(({ line, cohort, ...row }): Placement => {
    const reject = (why: string): Placement => ({ line, outcome: "rejected", why });
    const userId = playerIdOf(row.userId);
    if (!userId) return reject("not a player id");
    const present = players.get(userId);
    if (!present) return reject("the game has no such player");
    const phase = row.phase ?? impliedPhase(cohort, present, rollouts);
    if (phase === null) return reject(`no single rollout has the cohort ${cohort}, so give a phase`);

    const first = firsts.get(userId);
    if (first?.cohort === cohort && first.phase === phase)
      return { line, outcome: "repeated", why: `repeats line ${first.line}` };
    if (first) return reject(`line ${first.line} gives this player another cohort or phase`);
    firsts.set(userId, { line, cohort, phase });
    if (present.cohort === cohort && present.phase === phase)
      return { line, outcome: "unchanged", why: null };

    const nameProblem = cohortNameProblem(cohort);
    if (nameProblem) return reject(`the cohort ${nameProblem}`);
    const move = { userId, from: present.cohort, cohort, phase };
    const broken = ruleAgainst(move, present, rollouts);
    return broken
      ? reject(broken)
      : { line, outcome: move.from === null ? "added" : "updated", why: null, move };
  });
}

export function movesOf(placements: Placement[]): Move[] {
  return placements.flatMap((placement) => ("move" in placement ? [placement.move] : []));
}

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
