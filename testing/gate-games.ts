import { randomUUID } from "node:crypto";
import type { EnteredId } from "@/lib/gates/entered-criteria";
import type { Actor } from "@/lib/roles";
import { DAY_MS, MINUTE_MS } from "@/lib/time/units";
import type { GameDatabase } from "./game-database";
import { insertAssignments, insertLog, insertStates, playerId } from "./game-rows";

export const PM: Actor = { id: "pm", name: "pm@example.com", role: "admin" };

export const signature = (reason = "Agreed at the weekly review") => ({ reason, key: randomUUID() });

type Scorer = {
  difference?: (player: number) => number;
  latency?: number;
  chapter?: number;
  players?: number;
};

/** One message from each player at each time. Deterministic scores run from 10 to 49, below every boss threshold. */
export function scoredRows(
  times: number[],
  { difference = () => 1, latency = 8, chapter = 1, players = 40 }: Scorer = {},
) {
  return times.flatMap((at) =>
    Array.from({ length: players }, (_, player) => ({
      user_id: playerId(player + 1),
      timestamp: new Date(at),
      chapter,
      det_composite: 10 + (player % 40),
      bay_composite: 10 + (player % 40) + difference(player),
      bayesian_latency_ms: latency,
    })),
  );
}

/** The same time of day on each of the days before `now`, oldest first. */
export function daysBefore(now: number, days: number): number[] {
  return Array.from({ length: days }, (_, day) => now - (days - day) * DAY_MS);
}

/** `messages` is the mean length of a session. `returns` and `crises` are shares, and `skipGap` sets the spread. */
type ArmPlan = {
  messages: number;
  returns: number;
  skipGap: number;
  crises: number;
  players?: number;
};

export const CONTROL: ArmPlan = { messages: 5, returns: 0.5, skipGap: 10, crises: 0.1 };

/** A phase that the game assigned itself, over the 45 days that end 10 days before `now`. */
export async function playPhase(
  game: GameDatabase,
  phase: number,
  now: number,
  arms: Record<string, ArmPlan>,
) {
  const players = Object.entries(arms).flatMap(([cohort, plan], arm) =>
    Array.from({ length: plan.players ?? 200 }, (_, index) => ({
      ...plan,
      cohort,
      index,
      user_id: playerId(phase * 100_000 + arm * 10_000 + index),
      joined: now - (10 + (index % 45)) * DAY_MS,
    })),
  );
  await insertAssignments(
    game,
    players.map(({ user_id, cohort, joined }) => ({ user_id, cohort, phase, assigned_at: new Date(joined) })),
  );
  await insertLog(
    game,
    players.flatMap(({ user_id, joined, index, messages, returns }) => {
      const length = Math.floor(messages + (index % 3) - 1 + (index % 4) / 4);
      const sessions = (index % 50) / 50 < returns ? [joined, joined + 7 * DAY_MS] : [joined];
      return sessions.flatMap((at) =>
        Array.from({ length }, (_, message) => ({ user_id, timestamp: new Date(at + (message + 1) * 1000) })),
      );
    }),
  );
  await insertLog(game, [{ user_id: playerId(1), timestamp: new Date(now - MINUTE_MS) }]);
  await insertStates(
    game,
    players.map(({ user_id, index, skipGap, crises }) => {
      const alpha = 50 + skipGap * ((index % 5) / 2 - 1);
      const history = Array.from({ length: 7 }, (_, turn) =>
        ((index * 7 + turn) * 37) % 100 < crises * 100 ? 2.5 : 0.5,
      );
      return { user_id, state_json: { skip: { alpha, beta: 100 - alpha }, surprise: { history } } };
    }),
  );
}

export function entry(criterion: EnteredId, value: number | null, note = "From the survey") {
  return { criterion, value, basedOn: null, note, key: randomUUID() };
}
