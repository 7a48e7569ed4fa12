import { UNASSIGNED_COHORT } from "@/lib/game";
import { ID_BYTES, type PlayerIds, setId, withKeysInOrder } from "@/lib/population/player-ids";

/** A player's present assignment. */
export type Standing = { cohort: string; phase: number | null };

/** Everyone with a state or a message, by player key. */
export type Roster = {
  ids: PlayerIds;
  /** A position in `standings`, or 0 for a key that is not listed. */
  standing: Uint32Array;
  standings: Standing[];
  /** Every listed key, in the order of the ids. */
  inIdOrder: Int32Array;
  /** Those that someone is in, sorted. */
  cohortNames: string[];
};

export type RosterRow = { key: number; id: string; cohort: string | null; phase: number | null };

/** A roster with room for `slots` players, holding what `earlier` held. */
export function rosterFor(slots: number, earlier?: Roster): Roster {
  const [ids, standing] = [new Uint8Array(slots * ID_BYTES), new Uint32Array(slots)];
  ids.set(earlier?.ids ?? []);
  standing.set(earlier?.standing ?? []);
  const { standings = [{ cohort: UNASSIGNED_COHORT, phase: null }], inIdOrder, cohortNames } = earlier ?? {};
  return {
    ids,
    standing,
    standings,
    inIdOrder: inIdOrder ?? new Int32Array(),
    cohortNames: cohortNames ?? [],
  };
}

export function standingOf({ standing, standings }: Roster, key: number): Standing {
  return standings[standing[key]!]!;
}

function nameCohorts(roster: Roster): void {
  const { standing, standings } = roster;
  const isHeld = new Uint8Array(standings.length);
  for (let key = 0; key < standing.length; key++) isHeld[standing[key]!] = 1;
  const held = standings.filter((_, position) => position > 0 && isHeld[position]);
  roster.cohortNames = [...new Set(held.map(({ cohort }) => cohort))].sort();
}

export function updateRoster(roster: Roster, changes: readonly RosterRow[]): void {
  const { ids, standing, standings } = roster;
  const added: number[] = [];
  for (const { key, id, ...row } of changes) {
    if (standing[key] === 0) added.push(key);
    const given = row.cohort === null ? standings[0]! : { cohort: row.cohort, phase: row.phase };
    const known = standings.findLastIndex(
      ({ cohort, phase }) => cohort === given.cohort && phase === given.phase,
    );
    standing[key] = known > 0 ? known : standings.push(given) - 1;
    setId(ids, key, id);
  }
  roster.inIdOrder = withKeysInOrder(ids, roster.inIdOrder, added);
  nameCohorts(roster);
}

/** Forgets everyone else. */
export function keepInRoster(roster: Roster, keys: readonly number[]): void {
  const kept = new Set(keys);
  for (const key of roster.inIdOrder) {
    if (kept.has(key)) continue;
    roster.standing[key] = 0;
    roster.ids.fill(0, key * ID_BYTES, (key + 1) * ID_BYTES);
  }
  roster.inIdOrder = roster.inIdOrder.filter((key) => kept.has(key));
  nameCohorts(roster);
}
