import { bisector } from "d3-array";

/** Player ids by key, 16 bytes each. As 100,000 strings they would weigh on every garbage collection. */
export type PlayerIds = Uint8Array;

export const ID_BYTES = 16;
const ID_DIGITS = 2 * ID_BYTES;

function digitsOf(text: string): number[] {
  return Array.from(text.replaceAll("-", ""), (digit) => Number.parseInt(digit, 16));
}

function digitAt(ids: PlayerIds, key: number, place: number): number {
  const byte = ids[key * ID_BYTES + (place >> 1)]!;
  return place & 1 ? byte & 15 : byte >> 4;
}

export function setId(ids: PlayerIds, key: number, id: string): void {
  const text = id.replaceAll("-", "");
  for (let byte = 0; byte < ID_BYTES; byte++)
    ids[key * ID_BYTES + byte] = Number.parseInt(text.slice(2 * byte, 2 * byte + 2), 16);
}

export function idOf(ids: PlayerIds, key: number): string {
  const digits = Array.from({ length: ID_DIGITS }, (_, place) => digitAt(ids, key, place).toString(16));
  return digits.join("").replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

/** Tells whether a key's id has these digits anywhere in it, whatever the hyphens. */
export function idSearch(ids: PlayerIds, text: string): (key: number) => boolean {
  const wanted = digitsOf(text);
  return (key) => {
    for (let start = 0; start + wanted.length <= ID_DIGITS; start++) {
      let same = 0;
      while (same < wanted.length && digitAt(ids, key, start + same) === wanted[same]) same++;
      if (same === wanted.length) return true;
    }
    return false;
  };
}

/** Undefined if no player in `inIdOrder` has the id. */
export function keyOf(ids: PlayerIds, inIdOrder: Int32Array, id: string): number | undefined {
  const key = inIdOrder[bisector((each: number) => idOf(ids, each)).left(inIdOrder, id)];
  return key !== undefined && idOf(ids, key) === id ? key : undefined;
}

/** `inIdOrder` with the `added` keys in their places. */
export function withKeysInOrder(ids: PlayerIds, inIdOrder: Int32Array, added: number[]): Int32Array {
  const compare = (a: number, b: number): number => {
    let byte = 0;
    while (byte < ID_BYTES - 1 && ids[a * ID_BYTES + byte] === ids[b * ID_BYTES + byte]) byte++;
    return ids[a * ID_BYTES + byte]! - ids[b * ID_BYTES + byte]!;
  };
  const { left } = bisector(compare);
  const all = new Int32Array(inIdOrder.length + added.length);
  let copied = 0;
  for (const [earlier, key] of added.toSorted(compare).entries()) {
    const place = left(inIdOrder, key, copied);
    all.set(inIdOrder.subarray(copied, place), copied + earlier);
    all[place + earlier] = key;
    copied = place;
  }
  all.set(inIdOrder.subarray(copied), copied + added.length);
  return all;
}
