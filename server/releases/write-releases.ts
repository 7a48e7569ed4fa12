import { auditEntryByKey, recordAudit } from "@/db/audit";
import { lock } from "@/db/database";
import { insertRelease, listReleases, markReleaseWithdrawn } from "@/db/releases/releases";
import { findScenario } from "@/db/tuning/saved-scenarios";
import { FieldError } from "@/lib/action-result";
import { staleForm, UserError } from "@/lib/errors";
import type { Withdrawal } from "@/lib/input-fields";
import { MAX_RELEASES, type NewRelease } from "@/lib/releases/inputs";
import type { Actor } from "@/lib/roles";
import { momentOf } from "@/lib/time/wall-time";
import { type Context, clockOf } from "@/server/context";

export function addRelease(context: Context, actor: Pick<Actor, "name">, input: NewRelease): Promise<void> {
  const { name, description, scenarioId, idempotencyKey } = input;
  return context.db.write("add release", async (tx) => {
    await lock(tx, "releases");
    if (await auditEntryByKey(tx, idempotencyKey)) return;
    const [at, others] = [momentOf(input.at, context.now(), clockOf(context)), await listReleases(tx)];
    if (others.length >= MAX_RELEASES)
      throw new UserError(`There can be at most ${MAX_RELEASES} releases. Withdraw an old one first.`);
    if (others.some((other) => other.name.toLowerCase() === name.toLowerCase()))
      throw new FieldError("name", "another release has this name");
    const rival = others.find((other) => other.at === at);
    if (rival) throw new FieldError("at", `${rival.name} began at this very time`);
    const saved = scenarioId === undefined ? null : await findScenario(tx, scenarioId);
    if (saved === undefined) throw new FieldError("scenarioId", "there is no such scenario");

    const source = saved && { name: saved.name, scenario: saved.scenario, predicted: saved.predicted };
    const id = await insertRelease(tx, { name, at, description, source, author: actor.name });
    await recordAudit(tx, {
      actor: actor.name,
      action: "release.add",
      subject: `release:${id}`,
      reason: description,
      after: { name, at: new Date(at), scenario: saved?.name },
      idempotencyKey,
    });
  });
}

/** Its messages then belong to the release before it. */
export function withdrawRelease(
  context: Context,
  actor: Actor,
  { id, reason, idempotencyKey }: Withdrawal,
): Promise<void> {
  return context.db.write("withdraw release", async (tx) => {
    await lock(tx, "releases");
    if (await auditEntryByKey(tx, idempotencyKey)) return;
    const name = await markReleaseWithdrawn(tx, id, new Date(context.now()));
    if (name === undefined) throw staleForm("This release has been withdrawn meanwhile");
    const entry = { action: "release.withdraw", subject: `release:${id}`, before: { name } };
    await recordAudit(tx, { ...entry, actor: actor.name, reason, idempotencyKey });
  });
}
