import type { Player, Scores } from "@/lib/demo/player";
import { BOSS_THRESHOLDS, compositeOf, isChapter, STATE_METRICS } from "@/lib/game";
import { recordOf } from "@/lib/records";

const GAIN = 0.06;
const SHORTEST_CHAPTER = 45;

/** Each message adds or takes points, in steps of a quarter. */
export function scoreDeterministically(scores: Scores, evidence: Scores): Scores {
  return recordOf(
    STATE_METRICS,
    (metric) => scores[metric] + Math.round(4 * GAIN * (100 * evidence[metric] - scores[metric])) / 4,
  );
}

/** The deterministic composite decides when a chapter ends. */
export function passBoss(player: Player): Player {
  const chapter = player.chapter + 1;
  const ready =
    player.messagesInChapter >= SHORTEST_CHAPTER &&
    compositeOf(player.scores) >= BOSS_THRESHOLDS[player.chapter];
  return ready && isChapter(chapter) ? { ...player, chapter, messagesInChapter: 0 } : player;
}
