import { arrivals } from "@/lib/demo/arrivals";
import type { LogEntry } from "@/lib/demo/log-entry";
import { playMessage, type Turn } from "@/lib/demo/play";
import type { Player } from "@/lib/demo/player";
import { type SentSignal, signalsOfGame, signalsOfMessage } from "@/lib/demo/signals";
import { HARMED, PHASE_2 } from "@/lib/demo/story";
import type { StateChange } from "@/lib/journeys/state-history";
import { completeState, isChangeable } from "@/lib/state/complete";
import { dominantOf } from "@/lib/state/derived";
import type { StoredState } from "@/lib/state/document";
import { stateFromPriors } from "@/lib/state/priors";
import { ENGAGEMENT_PATTERNS, HIGH_TENSION, MOODS } from "@/lib/state/vocabulary";
import type { Span } from "@/lib/time/period";

export type Assignment = { userId: string; cohort: string; phase: number; assignedAt: Date };

/** A player, and their rows in the game's tables. */
export type Resident = { player: Player; state: StoredState; cohort: string | null };

export type World = { launchedAt: number; residents: Resident[] };

/** `sightings` are the states that a sync would have seen after each message. */
export type Happenings = {
  log: LogEntry[];
  assignments: Assignment[];
  sightings: StateChange[];
  signals: SentSignal[];
};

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

function sightingAfter({ player, state, entry }: Turn): StateChange {
  return {
    userId: player.userId,
    at: entry.at,
    mood: MOODS.find((mood) => mood === state.emotional.current_state) ?? "other",
    pattern: dominantOf(ENGAGEMENT_PATTERNS, state.engagement.dirichlet),
    chapter: player.chapter,
    tension: state.surprise.tension > HIGH_TENSION ? "high" : "normal",
  };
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
      if (player.totalMessages > 0 && player.chapter === HARMED.chapter)
        player = { ...player, traits: { ...player.traits, lift: HARMED.lift } };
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
    happenings.sightings.push(sightingAfter(turn));
    happenings.signals.push(...signalsOfMessage(turn.entry, cohort));
  }
  return { player, state, cohort };
}

/** Plays a span of the demo's clock. A resident to whom nothing happened stays the same object. */
export function advance({ launchedAt, residents }: World, span: Span): Happenings & { world: World } {
  const happenings: Happenings = {
    log: [],
    assignments: [],
    sightings: [],
    signals: signalsOfGame(span, launchedAt),
  };
  const everyone = [...residents, ...arrivals(span).map((player) => settle(player, launchedAt))];
  const after = everyone.map((resident) => playUntil(resident, span.end, launchedAt, happenings));
  happenings.log.sort((one, other) => one.at - other.at);
  return { ...happenings, world: { launchedAt, residents: after } };
}
