import { failureCode } from "@/db/connection/explain-failure";
import type { Tx } from "@/db/database";
import { states } from "@/db/game/tables";
import { UserError } from "@/lib/errors";
import type { StateDocument } from "@/lib/state/document";

const FOREIGN_KEY_VIOLATION = "23503";

/** Leaves a state that already exists as it is. */
export async function createState(tx: Tx, userId: string, document: StateDocument): Promise<void> {
  try {
    await tx.insert(states).values({ userId, stateJson: document }).onConflictDoNothing();
  } catch (error) {
    if (failureCode(error) !== FOREIGN_KEY_VIOLATION) throw error;
    throw new UserError(`The game has no player ${userId}.`, 404, { cause: error });
  }
}
