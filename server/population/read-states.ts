import { isDeepStrictEqual } from "node:util";
import type { Tx } from "@/db/database";
import {
  type Heads,
  keysIfFewerThan,
  type RosterRow,
  rosterChanges,
  summariesAfter,
  summaryHeads,
} from "@/db/population/read-summaries";
import { UNASSIGNED_COHORT } from "@/lib/game";
import { stateColumns, unpackInto } from "@/lib/population/columns";
import { keysWithState, type PlayerStates, type Roster } from "@/lib/population/player-states";
import { type Context, shared } from "@/server/context";
import { inTurn } from "@/server/in-turn";

/** Room for new players, so that the columns are seldom copied. */
const SPARE_SLOTS = 4_096;

type Mirror = { states: PlayerStates; heads: Heads };

function emptyMirror(): Mirror {
  return {
    states: { columns: stateColumns(0), ids: [], cohorts: [], cohortNames: [], phases: [], inIdOrder: [] },
    heads: { revision: 0, key: 0, historyId: 0, removals: "" },
  };
}

function updateRoster(roster: Roster, changes: RosterRow[]): void {
  const { ids, cohorts, phases, inIdOrder } = roster;
  const known = inIdOrder.length;
  // One string for each name, rather than one for each player.
  const names = new Map(changes.map(({ cohort }) => [cohort, cohort]));
  for (const { key, id, cohort, phase } of changes) {
    if (ids[key] === undefined) inIdOrder.push(key);
    ids[key] = id;
    cohorts[key] = names.get(cohort) ?? UNASSIGNED_COHORT;
    phases[key] = cohort === null ? null : phase;
  }
  roster.cohortNames = [...new Set(Object.values(cohorts))].sort();
  if (inIdOrder.length > known) inIdOrder.sort((a, b) => ((ids[a] as string) < (ids[b] as string) ? -1 : 1));
}

async function dropRemoved(tx: Tx, states: PlayerStates): Promise<void> {
  const withState = await keysIfFewerThan(tx, "summaries", keysWithState(states.columns).length);
  const listed = await keysIfFewerThan(tx, "directory", states.inIdOrder.length);
  if (withState) {
    states.columns.present.fill(0);
    for (const key of withState) states.columns.present[key] = 1;
  }
  if (listed) {
    const remaining = new Set(listed);
    for (const key of states.inIdOrder) if (!remaining.has(key)) states.ids[key] = "";
    states.inIdOrder = states.inIdOrder.filter((key) => remaining.has(key));
  }
}

async function catchUp(tx: Tx, mirror: Mirror): Promise<void> {
  const { states, heads: seen } = mirror;
  const heads = await summaryHeads(tx);
  if (heads.key >= states.columns.present.length) {
    states.columns = stateColumns(heads.key + SPARE_SLOTS, states.columns);
  }
  if (heads.key !== seen.key || heads.historyId !== seen.historyId)
    updateRoster(states, await rosterChanges(tx, seen));
  for (
    let batch = await summariesAfter(tx, seen.revision);
    batch;
    batch = await summariesAfter(tx, batch.revision)
  ) {
    unpackInto(states.columns, batch.keys, batch.packed);
  }
  if (heads.removals !== seen.removals) await dropRemoved(tx, states);
  mirror.heads = heads;
}

/** Every player's summary, from this process's mirror of them. It changes in place: don't write to it or keep it. */
export async function readStates(context: Context): Promise<PlayerStates> {
  const mirror = shared(context, "states", emptyMirror);
  if (!isDeepStrictEqual(await context.db.read("state heads", summaryHeads), mirror.heads)) {
    await inTurn(context, "load states", () =>
      context.db.read("load states", (tx) => catchUp(tx, mirror), { snapshot: true }),
    );
  }
  return mirror.states;
}
