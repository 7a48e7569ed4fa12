import { playerIdsOf } from "@/db/summaries/player-directory";
import type { Context } from "@/server/context";

/** Puts each player's id in place of their key, and drops anyone erased since the summary was made. */
export async function withPlayerIds<Row extends { key: number }>(
  { db }: Context,
  rows: Row[],
): Promise<(Omit<Row, "key"> & { userId: string })[]> {
  if (rows.length === 0) return [];
  const ids = await db.read("player ids", (tx) =>
    playerIdsOf(
      tx,
      rows.map((row) => row.key),
    ),
  );
  return rows.flatMap(({ key, ...rest }) => {
    const userId = ids.get(key);
    return userId ? [{ userId, ...rest }] : [];
  });
}
