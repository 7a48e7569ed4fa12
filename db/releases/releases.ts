import { and, desc, eq, isNull } from "drizzle-orm";
import type { Tx } from "@/db/database";
import { releases } from "@/db/schema/releases";
import type { Release } from "@/lib/releases/report";

/** The newest first, without those withdrawn. */
export async function listReleases(tx: Tx): Promise<Release[]> {
  const found = await tx
    .select()
    .from(releases)
    .where(isNull(releases.withdrawnAt))
    .orderBy(desc(releases.at));
  return found.map(({ withdrawnAt: _, at, source, ...row }) => ({
    ...row,
    at: at.getTime(),
    source: source as Release["source"],
  }));
}

export async function insertRelease(tx: Tx, release: Omit<Release, "id">): Promise<number> {
  const [inserted] = await tx
    .insert(releases)
    .values({ ...release, at: new Date(release.at) })
    .returning({ id: releases.id });
  return (inserted as { id: number }).id;
}

/** Returns its name, unless it is not in force. */
export async function markReleaseWithdrawn(
  tx: Tx,
  id: number,
  withdrawnAt: Date,
): Promise<string | undefined> {
  const [row] = await tx
    .update(releases)
    .set({ withdrawnAt })
    .where(and(eq(releases.id, id), isNull(releases.withdrawnAt)))
    .returning({ name: releases.name });
  return row?.name;
}
