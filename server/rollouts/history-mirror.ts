import { isDeepStrictEqual } from "node:util";
import type { Tx } from "@/db/database";
import { entriesAfter, type HistoryHeads, historyHeads, keysAfter } from "@/db/rollouts/read-history";
import { seenCohorts } from "@/db/rollouts/seen-cohorts";
import { emptyHistory, giveKeys, type History, withEntries } from "@/lib/rollouts/history";
import type { SeenCohort } from "@/lib/rollouts/lifecycle/resolve";
import { type Context, shared } from "@/server/context";
import { inTurn } from "@/server/in-turn";

type Copy = { entries: History; heads: HistoryHeads; seen: SeenCohort[] };

function emptyCopy(): Copy {
  return { entries: emptyHistory(), heads: { lastEntry: 0, visibility: 0, lastKey: 0 }, seen: [] };
}

async function catchUp(tx: Tx, known: Copy): Promise<Copy> {
  const heads = await historyHeads(tx);
  const isKept = heads.visibility === known.heads.visibility;
  let entries = isKept ? known.entries : emptyHistory();
  if (entries.keyless.size > 0) giveKeys(entries, await keysAfter(tx, known.heads.lastKey));
  while ((entries.id.at(-1) ?? 0) < heads.lastEntry) {
    const more = await entriesAfter(tx, entries.id.at(-1) ?? 0);
    if (more.length === 0) break;
    entries = withEntries(entries, more);
  }
  const isSame = isKept && heads.lastEntry === known.heads.lastEntry;
  return { entries, heads, seen: isSame ? known.seen : await seenCohorts(tx) };
}

/** The assignment history, from this process's copy of it: don't write to it. */
export async function readAssignments(context: Context): Promise<Copy> {
  const mirror = shared(context, "assignments", () => ({ copy: emptyCopy() }));
  const heads = await context.db.read("assignment heads", historyHeads);
  await inTurn(context, "mirror assignments", async () => {
    if (isDeepStrictEqual(heads, mirror.copy.heads)) return;
    mirror.copy = await context.db.read("mirror assignments", (tx) => catchUp(tx, mirror.copy), {
      snapshot: true,
    });
  });

  return mirror.copy;
}
