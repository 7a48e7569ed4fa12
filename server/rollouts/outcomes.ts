import { auditEntryByKey, recordAudit } from "@/db/audit";
import { lock } from "@/db/database";
import { limitsInForce } from "@/db/gates/limit-revisions";
import {
  deleteOutcome,
  frozenAttempts,
  insertOutcome,
  listOutcomes,
} from "@/db/rollouts/measurement-settings";
import { storedRollouts } from "@/db/rollouts/stored-rollouts";
import { FieldError } from "@/lib/action-result";
import { staleForm, UserError } from "@/lib/errors";
import type { Limits } from "@/lib/gates/limits";
import type { Actor } from "@/lib/roles";
import { roleOf } from "@/lib/rollouts/criteria";
import { isSameAttempt } from "@/lib/rollouts/lifecycle/attempts";
import {
  definitionOf,
  MAX_OWN_OUTCOMES,
  type NewOutcome,
  type RemoveOutcome,
} from "@/lib/rollouts/outcome-inputs";
import { BUILT_IN, BUILT_IN_OUTCOMES, type OutcomeDefinition } from "@/lib/rollouts/outcomes";
import type { Context } from "@/server/context";

/** What a rollout's goal and guardrails can be, and the limits that give their defaults. */
export function criteriaOptions(
  context: Context,
): Promise<{ outcomes: OutcomeDefinition[]; limits: Limits }> {
  return context.db.read("criteria options", async (tx) => ({
    outcomes: await listOutcomes(tx),
    limits: await limitsInForce(tx),
  }));
}

export function addOutcome(context: Context, actor: Actor, typed: NewOutcome): Promise<void> {
  return context.db.write("add outcome", async (tx) => {
    await lock(tx, "outcomes");
    if (await auditEntryByKey(tx, typed.key)) return;
    const [outcome, others] = [definitionOf(typed), await listOutcomes(tx)];
    if (
      others.some(
        ({ name, label }) => name === outcome.name || label.toLowerCase() === outcome.label.toLowerCase(),
      )
    )
      throw new FieldError("label", "another outcome has this name");
    if (others.length - BUILT_IN_OUTCOMES.length >= MAX_OWN_OUTCOMES)
      throw new UserError(`There can be ${MAX_OWN_OUTCOMES} outcomes of your own. Remove one first.`, 409);
    await insertOutcome(tx, outcome);
    await recordAudit(tx, {
      ...{ actor: actor.name, action: "outcome.add", subject: `outcome:${outcome.name}`, reason: "" },
      after: outcome,
      idempotencyKey: typed.key,
    });
  });
}

/** Frozen results keep their own copy of the outcomes that they measured. */
export function removeOutcome(
  context: Context,
  actor: Actor,
  { name, reason, key }: RemoveOutcome,
): Promise<void> {
  return context.db.write("remove outcome", async (tx) => {
    await lock(tx, "outcomes");
    if (await auditEntryByKey(tx, key)) return;
    if (Object.hasOwn(BUILT_IN, name)) throw new UserError("A built-in outcome cannot be removed.");
    const outcome = (await listOutcomes(tx)).find((each) => each.name === name);
    if (!outcome) throw staleForm("This outcome has already been removed");
    const frozen = await frozenAttempts(tx);
    const user = (await storedRollouts(tx)).find(
      (rollout) =>
        rollout.criteria &&
        roleOf(name, rollout.criteria) !== "watched" &&
        !frozen.some((other) => isSameAttempt(other, rollout)),
    );
    if (user)
      throw new UserError(`Phase ${user.phase} is judged by this outcome. Change its guardrails first.`, 409);
    await deleteOutcome(tx, name);
    await recordAudit(tx, {
      ...{ actor: actor.name, action: "outcome.remove", subject: `outcome:${name}`, reason },
      before: outcome,
      idempotencyKey: key,
    });
  });
}
