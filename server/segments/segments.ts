import type { z } from "zod";
import { auditEntryByKey, recordAudit } from "@/db/audit";
import { lock, type Tx } from "@/db/database";
import { storedRollouts } from "@/db/rollouts/stored-rollouts";
import { segmentSizes } from "@/db/segments/members";
import { deleteSegment, insertSegment, storedSegments, strangersAmong } from "@/db/segments/stored-segments";
import { FieldError } from "@/lib/action-result";
import { staleForm, UserError } from "@/lib/errors";
import { plural } from "@/lib/format";
import { asList } from "@/lib/phrases";
import { parseSelection } from "@/lib/players/selection";
import type { Actor } from "@/lib/roles";
import { hasEnded, type Rollout } from "@/lib/rollouts/rollout";
import { type Deletion, MAX_SEGMENTS, pastedIds, refuseIds, type segmentSchema } from "@/lib/segments/inputs";
import { describeRule, ruleOf, type Segment, type SegmentsReport } from "@/lib/segments/segment";
import { resolvePeriod } from "@/lib/time/period";
import { type Context, clockOf } from "@/server/context";
import { cached } from "@/server/copy/cache";

export function listSegments({ db }: Context): Promise<Segment[]> {
  return db.read("list segments", storedSegments);
}

function phasesUsing(name: string, rollouts: Pick<Rollout, "phase" | "status" | "eligibility">[]): number[] {
  return rollouts
    .filter((each) => !hasEnded(each) && each.eligibility.segment === name)
    .map(({ phase }) => phase);
}

export function segmentsReport(context: Context): Promise<SegmentsReport> {
  return cached(context, ["segments"], async ({ copy }) => {
    const [sizes, saved, rollouts] = await Promise.all([
      segmentSizes(copy),
      listSegments(context),
      context.db.read("stored rollouts", storedRollouts),
    ]);
    const sizeOf = (name: string | null): number => sizes.find((size) => size.name === name)?.players ?? 0;
    return {
      answer:
        saved.length === 0
          ? "No segment has been saved yet."
          : `${plural(saved.length, "segment is", "segments are")} saved, to filter or split any page by.`,
      everyone: sizeOf(null),
      segments: saved.map((segment) => ({
        ...segment,
        definition: describeRule(segment.rule),
        players: sizeOf(segment.name),
        usedBy: phasesUsing(segment.name, rollouts),
      })),
    };
  });
}

async function removeUnused(tx: Tx, { id, name }: Segment): Promise<void> {
  const phases = phasesUsing(name, await storedRollouts(tx));
  if (phases.length > 0)
    throw new UserError(
      `“${name}” decides who is eligible for phase ${asList(phases.map(String))}, so it cannot change until that rollout ends or its draft drops it. Save under another name instead.`,
      409,
    );
  await deleteSegment(tx, id);
}

/** Changes take the lock of rollout steps, so that neither can slip past the other. */
export async function saveSegment(
  context: Context,
  actor: Actor,
  { name, replaces, key, ...given }: z.output<typeof segmentSchema>,
): Promise<undefined> {
  const rule = "filters" in given ? ruleOf(parseSelection(given.filters)) : null;
  // It refuses a range that no page would take.
  if (rule) resolvePeriod(rule, clockOf(context));
  const userIds = "players" in given ? pastedIds(given.players) : [];
  await context.db.write("save segment", async (tx) => {
    await lock(tx, "assignments");
    if (await auditEntryByKey(tx, key)) return;
    const saved = await storedSegments(tx);
    const old = saved.find((segment) => segment.name.toLowerCase() === name.toLowerCase());
    if (old && replaces === undefined) throw new FieldError("name", `“${old.name}” is taken`);
    if (old?.id !== replaces) throw staleForm(`Someone has changed or deleted “${name}” meanwhile`);
    if (!old && saved.length >= MAX_SEGMENTS)
      throw new UserError(`At most ${MAX_SEGMENTS} segments can be saved. Delete one first.`);
    refuseIds(await strangersAmong(tx, userIds), "is the id of no player in the game");

    if (old) await removeUnused(tx, old);
    const segment = { name: old?.name ?? name, rule, savedBy: actor.name, savedAt: context.now() };
    await insertSegment(tx, segment, userIds);
    await recordAudit(tx, {
      actor: actor.name,
      action: old ? "segment.replace" : "segment.save",
      subject: `segment:${segment.name}`,
      reason: "",
      before: old && { rule: old.rule },
      after: rule ? { rule } : { players: userIds.length },
      idempotencyKey: key,
    });
  });
}

export async function removeSegment(
  context: Context,
  actor: Actor,
  { id, key }: Deletion,
): Promise<undefined> {
  await context.db.write("delete segment", async (tx) => {
    await lock(tx, "assignments");
    if (await auditEntryByKey(tx, key)) return;
    const old = (await storedSegments(tx)).find((segment) => segment.id === id);
    if (!old) throw staleForm("Someone has changed or deleted this segment meanwhile");
    await removeUnused(tx, old);
    await recordAudit(tx, {
      actor: actor.name,
      action: "segment.delete",
      subject: `segment:${old.name}`,
      reason: "",
      before: { rule: old.rule },
      idempotencyKey: key,
    });
  });
}
