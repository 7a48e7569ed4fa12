import type { Chapter } from "@/lib/game";
import type { StateDocument } from "@/lib/state/document";
import { stateFromPriors } from "@/lib/state/priors";
import { readState } from "@/lib/state/read-state";
import { valueOrNull } from "@/lib/state/reading";

/** Every belief goes back to its prior. What the player has done is no belief, and stays where it can be read. */
export function resetDocument(previous: unknown, chapter: Chapter, now: number): StateDocument {
  const was = readState(previous);
  const { meta, ...beliefs } = stateFromPriors(chapter, now);
  const sameChapter = valueOrNull(was.chapter) === chapter;
  return {
    ...beliefs,
    ...(valueOrNull(was.archived) && { archived: true }),
    meta: {
      ...meta,
      total_messages: valueOrNull(was.totalMessages) ?? 0,
      messages_in_chapter: (sameChapter && valueOrNull(was.messagesInChapter)) || 0,
      created_at: valueOrNull(was.createdAt) ?? meta.created_at,
    },
  };
}
