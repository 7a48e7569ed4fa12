import type { Message, Part } from "@/lib/summaries/part";
import { offsetsOf, type Tally } from "@/lib/summaries/tally";

export const SLOWEST_KEPT = 15;

const COLUMNS = ["latency", "id", "player", "offset"] as const;
type Name = (typeof COLUMNS)[number];
const AT = offsetsOf(COLUMNS);

/** By cohort and chapter: the slowest messages, the earlier of two equals first. Key: a slot, in no order. */
export const slowest: Part<Name> = {
  columns: COLUMNS,
  counter: (tally: Tally<Name>): ((message: Message) => void) => {
    // Each segment's rows, the next to be replaced first.
    const kept: number[][] = [];
    const quickestFirst = (a: number, b: number): number =>
      tally.get(a + AT.latency) - tally.get(b + AT.latency) ||
      tally.get(b + AT.offset) - tally.get(a + AT.offset);

    return ({ broadSegment, latency, id, player, offset }) => {
      if (latency < 0) return;
      kept[broadSegment] ??= [];
      const rows = kept[broadSegment];
      if (rows.length < SLOWEST_KEPT) rows.unshift(tally.row(broadSegment, rows.length));
      else if (latency <= tally.get(rows[0]! + AT.latency)) return;
      const row = rows[0]!;
      tally.set(row + AT.latency, latency);
      tally.set(row + AT.id, id);
      tally.set(row + AT.player, player);
      tally.set(row + AT.offset, offset);
      rows.sort(quickestFirst);
    };
  },
};
