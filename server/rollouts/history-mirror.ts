import { isDeepStrictEqual } from "node:util";
import type { Tx } from "@/db/database";
import { entriesAfter, type HistoryHeads, historyHeads, keysAfter } from "@/db/rollouts/read-history";
import { seenCohorts } from "@/db/rollouts/seen-cohorts";
import type { AssignedPlayer, Assignment } from "@/lib/rollouts/members";
import type { SeenCohort } from "@/lib/rollouts/resolve";
import { type Context, shared } from "@/server/context";
import { inTurn } from "@/server/in-turn";

type Copy = {
  entries: Assignment[];
  players: Map<string, AssignedPlayer>;
  heads: HistoryHeads;
  seen: SeenCohort[];
};

function emptyCopy(): Copy {
  return { entries: [], players: new Map(), heads: { lastEntry: 0, entries: 0, lastKey: 0 }, seen: [] };
}

async function append(tx: Tx, { entries, players }: Copy): Promise<void> {
  // One string for each name, rather than one for each of a million entries.
  const names = new Map<string | null, string | null>();
  const intern = <Name extends string | null>(name: Name): Name =>
    (names.has(name) ? names : names.set(name, name)).get(name) as Name;
  for (;;) {
    const batch = await entriesAfter(tx, entries.at(-1)?.id ?? 0);
    if (batch.length === 0) return;
    for (const { id, userId, key, cohort, phase, at, source } of batch) {
      const player = players.get(userId) ?? { key };
      players.set(userId, player);
      entries.push({ id, player, cohort: intern(cohort), phase, at, source: intern(source) });
    }
  }
}

async function catchUp(tx: Tx, known: Copy): Promise<Copy> {
  const heads = await historyHeads(tx);
  if (known.entries.length > 0) {
    for (const { userId, key } of await keysAfter(tx, known.heads.lastKey)) {
      const player = known.players.get(userId);
      if (player) player.key = key;
    }
  }
  await append(tx, known);
  // More entries than the table has: a player was erased, which is rare enough to start again.
  if (known.entries.length > heads.entries) return catchUp(tx, emptyCopy());
  const isSame = heads.lastEntry === known.heads.lastEntry && heads.entries === known.heads.entries;
  return { ...known, heads, seen: isSame ? known.seen : await seenCohorts(tx) };
}

/** The assignment history, from this process's copy of it. The copy grows in place: don't write to it. */
export async function readAssignments(context: Context): Promise<Omit<Copy, "players">> {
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
