import { z } from "zod";
import { recordById, recordsOfGate, type StoredRecord } from "@/db/decisions/records";
import type { DecisionRecord } from "@/lib/decisions/record";
import { UserError } from "@/lib/errors";
import type { Gate } from "@/lib/gates/gates";
import type { Context } from "@/server/context";
import { withStanding } from "@/server/decisions/standing";

export async function storedRecord(context: Context, id: string): Promise<StoredRecord> {
  const record =
    z.guid().safeParse(id).success && (await context.db.read("find decision", (tx) => recordById(tx, id)));
  if (!record) throw new UserError("There is no decision record with this id.", 404);
  return record;
}

export async function readRecord(context: Context, id: string): Promise<DecisionRecord> {
  return withStanding(context, await storedRecord(context, id));
}

/** One page of a gate's records, newest first. */
export async function listRecords(
  context: Context,
  gate: Gate,
  { page, pageSize }: { page: number; pageSize: number },
): Promise<{ records: DecisionRecord[]; total: number }> {
  const { stored, total } = await context.db.read("list decisions", (tx) =>
    recordsOfGate(tx, gate, { limit: pageSize, offset: (page - 1) * pageSize }),
  );
  return { records: await Promise.all(stored.map((record) => withStanding(context, record))), total };
}
