import { arrivals } from "@/lib/demo/arrivals";
import type { LogEntry } from "@/lib/demo/log-entry";
import { playMessage } from "@/lib/demo/play";
import type { Player } from "@/lib/demo/player";
import { PHASE_2 } from "@/lib/demo/story";
import { completeState, isChangeable } from "@/lib/state/complete";
import type { StoredState } from "@/lib/state/document";
import { stateFromPriors } from "@/lib/state/priors";
import type { Span } from "@/lib/time/period";

export type Assignment = { userId: string; cohort: string; phase: number; assignedAt: Date };

/** A player, and their rows in the game's tables. */
export type Resident = { player: Player; state: StoredState; cohort: string | null };

export type World = { launchedAt: number; residents: Resident[] };

export type Happenings = { log: LogEntry[]; assignments: Assignment[] };

function settle(player: Player, launchedAt: number): Resident {
  const now = launchedAt + (player.nextAt ?? 0);
  const state = {
    userId: player.userId,
    document: stateFromPriors(1, now),
    version: 1,
    createdAt: now,
    updatedAt: now,
  };
  return { player, state, cohort: null };
}

/** The game assigns a cohort as a session begins. */
function cohortOffered({ traits: { enrolment }, session }: Player, at: number): string | null {
  return enrolment && session.left === 0 && at >= enrolment.from && at < PHASE_2.end
    ? enrolment.cohort
    : null;
}

function playUntil(resident: Resident, end: number, launchedAt: number, happenings: Happenings): Resident {
  let { player, state, cohort } = resident;
  if (player.nextAt === null || player.nextAt >= end) return resident;
  if (!isChangeable(state.document)) return { ...resident, player: { ...player, nextAt: null } };

  let document = completeState(state.document, launchedAt + player.nextAt).complete;
  for (let at: number | null = player.nextAt; at !== null && at < end; at = player.nextAt) {
    const offered: string | null = cohort === null ? cohortOffered(player, at) : null;
    if (offered) {
      cohort = offered;
      happenings.assignments.push({
        userId: player.userId,
        cohort,
        phase: PHASE_2.phase,
        assignedAt: new Date(launchedAt + at),
      });
    }
    const turn = playMessage(player, document, { launchedAt, at, cohort });
    ({ player, state: document } = turn);
    state = { ...state, document, version: state.version + 1, updatedAt: turn.entry.at };
    happenings.log.push(turn.entry);
  }
  return { player, state, cohort };
}

/** Plays a span of the demo's clock. A resident to whom nothing happened stays the same object. */
export function advance({ launchedAt, residents }: World, span: Span): Happenings & { world: World } {
  const happenings: Happenings = { log: [], assignments: [] };
  const everyone = [...residents, ...arrivals(span).map((player) => settle(player, launchedAt))];
  const after = everyone.map((resident) => playUntil(resident, span.end, launchedAt, happenings));
  happenings.log.sort((one, other) => one.at - other.at);
  return { ...happenings, world: { launchedAt, residents: after } };
}
