import { sql } from "drizzle-orm";
import { recordAudit } from "@/db/audit";
import { epochMs, rows, type Tx } from "@/db/database";
import type { StepKind } from "@/lib/rollouts/lifecycle/inputs";
import type { RolloutSettings, StepOutcome, TakenStep } from "@/lib/rollouts/lifecycle/steps";

type NewStep = Pick<TakenStep, "phase" | "kind" | "at" | "actor" | "reason"> & {
  before: RolloutSettings | null;
  after: StepOutcome;
  key?: string;
};

/** A rollout's steps are its audit entries. */
export function recordStep(tx: Tx, { phase, kind, at, key, ...entry }: NewStep): Promise<void> {
  return recordAudit(tx, {
    ...entry,
    at: new Date(at),
    action: `rollout.${kind}`,
    subject: `rollout:${phase}`,
    idempotencyKey: key,
  });
}

const MOST_STEPS = 200;

/** The newest first, without the players that a move lists or a schedule's steps. */
export async function takenSteps(
  tx: Tx,
  only: { phase: number } | { kinds: StepKind[] },
): Promise<TakenStep[]> {
  const wanted =
    "phase" in only
      ? sql`subject = ${`rollout:${only.phase}`}`
      : sql`action = any(${sql.param(only.kinds.map((kind) => `rollout.${kind}`))}::text[])`;
  const found = await rows<Omit<TakenStep, keyof StepOutcome> & { after: StepOutcome }>(
    tx,
    sql`
      select id::float8, split_part(subject, ':', 2)::int as phase, split_part(action, '.', 2) as kind,
             ${epochMs(sql`at`)} as at, actor, reason, after - 'moves' - 'schedule' as after
      from shadowboard.audit_entries where ${wanted} and starts_with(action, 'rollout.')
      order by id desc limit ${MOST_STEPS}`,
  );
  return found.map(({ after, ...step }) => ({ ...step, ...after }));
}
