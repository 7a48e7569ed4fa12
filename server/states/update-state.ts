import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { Tx } from "@/db/database";
import { createState } from "@/db/states/create-state";
import { loadState } from "@/db/states/load-state";
import { saveState } from "@/db/states/save-state";
import { UserError } from "@/lib/errors";
import type { Chapter } from "@/lib/game";
import { completeState } from "@/lib/state/complete";
import type { StateDocument } from "@/lib/state/document";
import { stateFromPriors } from "@/lib/state/priors";
import { readState } from "@/lib/state/read-state";
import type { Context } from "@/server/context";

/** After this many conflicts a writer holds the row while it reads, so that it cannot lose again. */
const OPTIMISTIC_TRIES = 4;
const FIRST_PAUSE_MS = 5;

type StateUpdate = {
  /** Runs again after a conflict, so it must do nothing else. */
  change: (state: StateDocument) => StateDocument;
  /** Creates a missing state from this chapter's priors. Without it, a missing state is an error. */
  createIn?: Chapter;
  /** Further writes that commit with the save, or not at all. */
  alongside?: (tx: Tx, state: StateDocument) => Promise<void>;
};

type SavedState = { state: StateDocument; version: number; retries: number };

/** Sections that are absent and that the change leaves alone stay absent. */
function applyChange(
  json: unknown,
  change: StateUpdate["change"],
  now: number,
): { state: StateDocument; document: unknown } {
  const { migrated, complete } = completeState(json, now);
  const state = change(structuredClone(complete));
  const [fault] = readState(state).damage;
  if (fault) throw new UserError(`This change would damage the state: ${fault.path} ${fault.why}.`);
  const sections = Object.entries(state).map(([name, section]) => [
    name,
    isDeepStrictEqual(section, complete[name as keyof StateDocument]) ? migrated[name] : section,
  ]);
  return { state, document: Object.fromEntries(sections) };
}

/** Changes one player's state with optimistic locking. Refuses one that is damaged or of a newer schema. */
export async function updateState(
  context: Context,
  userId: string,
  { change, createIn, alongside }: StateUpdate,
): Promise<SavedState> {
  for (let retries = 0; retries <= OPTIMISTIC_TRIES; retries++) {
    if (retries > 0) await sleep(Math.random() * FIRST_PAUSE_MS * 2 ** retries);
    const saved = await context.db.write("update state", async (tx) => {
      if (createIn) await createState(tx, userId, stateFromPriors(createIn, context.now()));
      const stored = await loadState(tx, userId, { hold: retries === OPTIMISTIC_TRIES });
      if (!stored) throw new UserError(`Player ${userId} has no state.`, 404);
      const { state, document } = applyChange(stored.document, change, context.now());
      const version = await saveState(tx, stored, document);
      if (version === null) return null;
      await alongside?.(tx, state);
      return { state, version, retries };
    });
    if (saved) return saved;
  }
  // A held row cannot conflict, but a policy can filter it out of the update without an error.
  throw new UserError(
    "The database did not accept the state. Check that its policies let this role update bayesian_states.",
    403,
  );
}
