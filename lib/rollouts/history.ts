/** What an entry of the assignment history says. Most entries say one of a few things. */
export type Placing = {
  cohort: string | null;
  phase: number;
  source: "game" | "enrolment" | "manual" | "rollback" | "conclusion";
};

/** `key` names the player in the summaries. One who has neither played nor a state has none. */
export type Assignment = Placing & {
  id: number;
  userId: string;
  key: number | null;
  /** Whole epoch milliseconds. */
  at: number;
};

/** The assignment history by column, in the order of its ids. */
export type History = {
  id: Float64Array;
  at: Float64Array;
  /** The player's key. Those without one count down from -1. */
  player: Int32Array;
  /** A position in `placings`. */
  placing: Uint32Array;
  placings: Placing[];
  /** What stands in `player` for each of those who had no key. */
  keyless: Map<string, number>;
};

export function emptyHistory(): History {
  const [id, at] = [new Float64Array(), new Float64Array()];
  return { id, at, player: new Int32Array(), placing: new Uint32Array(), placings: [], keyless: new Map() };
}

/** Room to grow is kept behind each column's end, so that a few more entries copy nothing. */
function lengthened<Column extends Float64Array | Int32Array | Uint32Array>(
  column: Column,
  by: number,
): Column {
  const Kind = column.constructor as new (buffer: ArrayBufferLike, offset: number, length: number) => Column;
  const length = column.length + by;
  const bytes = length * column.BYTES_PER_ELEMENT;
  if (bytes <= column.buffer.byteLength) return new Kind(column.buffer, 0, length);
  const longer = new Kind(new ArrayBuffer(Math.ceil(1.25 * bytes)), 0, length);
  longer.set(column);
  return longer;
}

/** Shares its memory with `history`, which stays as long as it was. */
export function withEntries(history: History, entries: readonly Assignment[]): History {
  const { placings, keyless } = history;
  const [id, at] = [lengthened(history.id, entries.length), lengthened(history.at, entries.length)];
  const player = lengthened(history.player, entries.length);
  const placing = lengthened(history.placing, entries.length);
  const nameOf = ({ cohort, phase, source }: Placing): string => JSON.stringify([cohort, phase, source]);
  const known = new Map(placings.map((each, position) => [nameOf(each), position]));

  for (const [index, { userId, key, cohort, phase, source, ...entry }] of entries.entries()) {
    const [row, name] = [history.id.length + index, nameOf({ cohort, phase, source })];
    if (!known.has(name)) known.set(name, placings.push({ cohort, phase, source }) - 1);
    if (key === null && !keyless.has(userId)) keyless.set(userId, -1 - keyless.size);
    [id[row], at[row], placing[row]] = [entry.id, entry.at, known.get(name)!];
    player[row] = key ?? keyless.get(userId)!;
  }
  return { id, at, player, placing, placings, keyless };
}

/** Names players by the keys that they have been given since their entries were read. */
export function giveKeys(
  { player, keyless }: History,
  given: readonly Pick<Assignment, "userId" | "key">[],
): void {
  const keys = new Map(given.map(({ userId, key }) => [keyless.get(userId), key]));
  for (let row = 0; row < player.length; row++)
    if (player[row]! < 0) player[row] = keys.get(player[row]) ?? player[row]!;
}
