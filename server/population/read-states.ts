import { isDeepStrictEqual } from "node:util";
import type { Tx } from "@/db/database";
import {
  type Heads,
  keysIfFewerThan,
  rosterChanges,
  summariesAfter,
  summaryHeads,
} from "@/db/population/read-summaries";
import { stateColumns, unpackInto } from "@/lib/population/columns";
import { keysWithState, type PlayerStates } from "@/lib/population/player-states";
import { keepInRoster, rosterFor, updateRoster } from "@/lib/population/roster";
import { type Context, shared } from "@/server/context";
import { inTurn } from "@/server/in-turn";

/** Room for new players, so that the columns are seldom copied. */
const SPARE_SLOTS = 4_096;

type Mirror = { states: PlayerStates; heads: Heads };

function emptyMirror(): Mirror {
  return {
    states: { columns: stateColumns(0), ...rosterFor(0) },
    heads: { revision: 0, key: 0, historyId: 0, removals: "" },
  };
}

async function dropRemoved(tx: Tx, states: PlayerStates): Promise<void> {
  const withState = await keysIfFewerThan(tx, "summaries", keysWithState(states.columns).length);
  const listed = await keysIfFewerThan(tx, "directory", states.inIdOrder.length);
  if (withState) {
    states.columns.present.fill(0);
    for (const key of withState) states.columns.present[key] = 1;
  }
  if (listed) keepInRoster(states, listed);
}

async function catchUp(tx: Tx, mirror: Mirror): Promise<void> {
  const { states, heads: seen } = mirror;
  const heads = await summaryHeads(tx);
  if (heads.key >= states.columns.present.length) {
    const slots = heads.key + SPARE_SLOTS;
    Object.assign(states, rosterFor(slots, states), { columns: stateColumns(slots, states.columns) });
  }
  if (heads.key !== seen.key || heads.historyId !== seen.historyId) {
    const fetch = await rosterChanges(tx, seen);
    for (let changes = await fetch(); changes.length > 0; changes = await fetch())
      updateRoster(states, changes);
  }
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
