import { SESSION_GAP_MS } from "@/lib/game";
import type { Message, Part } from "@/lib/summaries/part";
import { offsetsOf, type Tally } from "@/lib/summaries/tally";

const COLUMNS = ["messages", "sessions", "first", "last", "firstChapter", "lastChapter"] as const;
type Name = (typeof COLUMNS)[number];
const AT = offsetsOf(COLUMNS);

/**
 * One row for each player and assignment history entry, a player's rows in time order. Key: the player.
 * `first` and `last` are offsets into the slice. Every row opens a session, so a reader takes one off where
 * `first` follows the previous row's `last` within the session gap. It cannot be filtered by segment.
 */
export const activity: Part<Name> = {
  columns: COLUMNS,
  counter:
    (tally: Tally<Name>) =>
    (message: Message): void => {
      const row = tally.row(message.entryOrdinal, message.player);
      const isFirst = tally.get(row + AT.messages) === 0;
      if (isFirst) {
        tally.set(row + AT.first, message.offset);
        tally.set(row + AT.firstChapter, message.chapter);
      }
      if (isFirst || message.offset - tally.get(row + AT.last) > SESSION_GAP_MS)
        tally.add(row + AT.sessions, 1);
      tally.set(row + AT.last, message.offset);
      tally.set(row + AT.lastChapter, message.chapter);
      tally.add(row + AT.messages, 1);
    },
};
