import { updatePosteriors } from "@/lib/demo/bayesian-scorer";
import { passBoss, scoreDeterministically } from "@/lib/demo/deterministic-scorer";
import { diceFor } from "@/lib/demo/dice";
import { updateEmotions } from "@/lib/demo/emotions";
import { drawLatency, type LogEntry, logEntry } from "@/lib/demo/log-entry";
import { type Message, writeMessage } from "@/lib/demo/message";
import { toward } from "@/lib/demo/numbers";
import type { Player } from "@/lib/demo/player";
import { currentSession, nextMessageAt } from "@/lib/demo/sessions";
import { updateSurprise } from "@/lib/demo/surprise";
import { CONTROL_COHORT } from "@/lib/game";
import { surpriseTier } from "@/lib/state/derived";
import type { StateDocument } from "@/lib/state/document";
import { CHAPTER_TEMPERATURES } from "@/lib/state/priors";

export type Turn = { player: Player; state: StateDocument; entry: LogEntry };

/** `at` is on the demo's clock, and `launchedAt + at` is the real time. */
export type Occasion = { launchedAt: number; at: number; cohort: string | null };

function updateState(state: StateDocument, message: Message, player: Player, time: number): StateDocument {
  const surprised = updateSurprise(state, message.valence);
  const calm = surpriseTier(surprised.surprise.last_value) === 1;
  return {
    ...state,
    ...updatePosteriors(state, message),
    ...surprised,
    ...updateEmotions(state, message.valence),
    randomness: {
      temperature: CHAPTER_TEMPERATURES[player.chapter],
      consistency: toward(state.randomness.consistency, Number(calm), 0.03),
    },
    meta: {
      ...state.meta,
      chapter: player.chapter,
      total_messages: state.meta.total_messages + 1,
      messages_in_chapter: player.messagesInChapter,
      messages_since_llm: calm ? state.meta.messages_since_llm + 1 : 0,
      last_updated: new Date(time).toISOString(),
    },
  };
}

/** One message, through both scorers. */
export function playMessage(
  before: Player,
  stateBefore: StateDocument,
  { launchedAt, at, cohort }: Occasion,
): Turn {
  const dice = diceFor(`${before.userId}:${before.totalMessages}`);
  const treated = cohort !== null && cohort !== CONTROL_COHORT;
  const session = currentSession(dice, before, treated);
  const writer = { ...passBoss(before), session };
  const message = writeMessage(dice, writer, treated);
  const player: Player = {
    ...writer,
    scores: scoreDeterministically(writer.scores, message.evidence.deterministic),
    totalMessages: writer.totalMessages + 1,
    messagesInChapter: writer.messagesInChapter + 1,
    session: { ...session, left: session.left - 1 },
  };
  const state = updateState(stateBefore, message, player, launchedAt + at);
  const latencyMs = drawLatency(dice, player.chapter, at);
  return {
    player: { ...player, nextAt: nextMessageAt(dice, player, at) },
    state,
    entry: logEntry(dice, player, state, { at: launchedAt + at, sinceLaunch: at, latencyMs }),
  };
}
