import type { z } from "zod";
import { latestCheck } from "@/db/alerts/check";
import { deleteRule, insertRule, storedRules } from "@/db/alerts/rules";
import { replaceSilence, silencesAt } from "@/db/alerts/silences";
import { auditEntryByKey, recordAudit } from "@/db/audit";
import { lock, type Tx } from "@/db/database";
import type { auditEntries } from "@/db/schema/audit";
import {
  MAX_RULES,
  parseRuleQuery,
  type RuleDefinition,
  type ruleInput,
  type ruleRemovalInput,
} from "@/lib/alerts/rule";
import type { silenceInput } from "@/lib/alerts/silence";
import { staleForm, UserError } from "@/lib/errors";
import type { Actor } from "@/lib/roles";
import { refuseUnknownSegments } from "@/lib/segments/segment";
import { HOUR_MS } from "@/lib/time/units";
import { checkAlerts } from "@/server/alerts/check";
import type { Context } from "@/server/context";
import { knownMeasures, measureName, measureNamed } from "@/server/explore/measure-by";
import { readStatus } from "@/server/summaries/status";

type Change = Pick<typeof auditEntries.$inferInsert, "action" | "subject" | "before" | "after">;

/** Makes a change once for each key, and checks the conditions at once, so that the page shows its effect. */
async function change(
  context: Context,
  actor: Actor,
  { reason, key }: { reason: string; key: string },
  make: (tx: Tx) => Promise<Change>,
): Promise<void> {
  await context.db.write("change alert rules", async (tx) => {
    await lock(tx, "alerts");
    if (await auditEntryByKey(tx, key)) return;
    await recordAudit(tx, { ...(await make(tx)), actor: actor.name, reason, idempotencyKey: key });
  });
  // The change is stored by now. Should this fail, the job's next check tries again and reports it.
  await checkAlerts(context, 0).catch(() => {});
}

async function takeOut(tx: Tx, id: number): Promise<RuleDefinition> {
  const removed = await deleteRule(tx, id);
  if (!removed) throw staleForm("Someone has changed or removed this rule meanwhile");
  return removed.definition;
}

export async function saveRule(
  context: Context,
  actor: Actor,
  input: z.output<typeof ruleInput>,
): Promise<void> {
  const [{ limit, ...query }, { rollsBack, replaces }] = [parseRuleQuery(input.query), input];
  if (limit === undefined) throw new UserError("Give the rule a limit.");
  if (rollsBack !== null && query.level !== "critical")
    throw new UserError("Only a critical rule can roll a rollout back.");
  const known = await knownMeasures(context);
  measureNamed(known, query.measure);
  refuseUnknownSegments(query, (await readStatus(context)).segments);
  const definition = { ...query, measure: measureName(known, query.measure), limit, rollsBack };
  await change(context, actor, input, async (tx) => {
    const before = replaces === undefined ? undefined : await takeOut(tx, replaces);
    if ((await storedRules(tx)).length >= MAX_RULES)
      throw new UserError(`There can be at most ${MAX_RULES} rules. Remove one first.`);
    const { id } = await insertRule(tx, definition);
    return {
      action: before ? "rule.change" : "rule.create",
      subject: `rule:${id}`,
      before,
      after: definition,
    };
  });
}

export function removeRule(
  context: Context,
  actor: Actor,
  input: z.output<typeof ruleRemovalInput>,
): Promise<void> {
  return change(context, actor, input, async (tx) => ({
    action: "rule.remove",
    subject: `rule:${input.id}`,
    before: await takeOut(tx, input.id),
  }));
}

export function silenceCondition(
  context: Context,
  actor: Actor,
  input: z.output<typeof silenceInput>,
): Promise<void> {
  const [{ condition, hours, basedOn, reason }, now] = [input, context.now()];
  return change(context, actor, input, async (tx) => {
    if (!(await latestCheck(tx))?.readings.some((reading) => reading.condition === condition))
      throw staleForm("This condition is no longer watched");
    const standing = (await silencesAt(tx, now)).find((silence) => silence.condition === condition);
    if (standing && standing.id !== basedOn) throw staleForm(`${standing.author} has silenced it meanwhile`);
    const until = new Date(now + hours * HOUR_MS);
    await replaceSilence(tx, { condition, until, reason, author: actor.name });
    const action = hours > 0 ? "alert.silence" : "alert.end_silence";
    return {
      action,
      subject: `alert:${condition}`,
      before: standing && { until: standing.until },
      after: { until },
    };
  });
}
