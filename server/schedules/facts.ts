import { sum } from "d3-array";
import { openAlerts } from "@/db/alerts/alerts";
import { latestCheck } from "@/db/alerts/check";
import type { Tx } from "@/db/database";
import { recordsOfGate } from "@/db/decisions/records";
import { assignmentWriteProblem } from "@/db/rollouts/write-rights";
import type { Evaluation } from "@/lib/alerts/alert";
import { whyUnreliable } from "@/lib/alerts/feed-conditions";
import type { DecisionDocument } from "@/lib/decisions/record";
import type { Gate } from "@/lib/gates/gates";
import { gateOf } from "@/lib/rollouts/lifecycle/steps";
import { describeGroup } from "@/lib/rollouts/measurement/groups";
import type { RolloutResults } from "@/lib/rollouts/results";
import type { Rollout } from "@/lib/rollouts/rollout";
import { guardrailRows } from "@/lib/rollouts/wording/outcomes";
import type { Facts, Measured } from "@/lib/schedules/conditions";
import { kindOf, type ScheduledStep } from "@/lib/schedules/schedule";
import type { Context } from "@/server/context";
import { gateReport } from "@/server/gates/report";
import { readSources, resultsOf } from "@/server/rollouts/results";

/** A guardrail that fails in one group holds a ramp too. */
export function measuredOf(results: RolloutResults): Measured {
  const { arms, harmed, withheld } = results;
  return {
    players: sum(arms, (arm) => arm.activePlayers),
    guardrails: guardrailRows(results).map(({ name, cohort, subject, judgement }) => {
      const group = harmed.find((each) => each.outcome === name && each.cohort === cohort);
      return group
        ? { name, label: `${subject} among players with ${describeGroup(group)}`, verdict: "fail" }
        : { name, label: subject, verdict: judgement.verdict };
    }),
    withheld,
  };
}

/** A decision on an earlier attempt says nothing of this one. */
async function lastDecision(tx: Tx, gate: Gate, rollout: Rollout): Promise<DecisionDocument | null> {
  const [record] = (await recordsOfGate(tx, gate, { limit: 1, offset: 0 })).stored;
  const since = gate === rollout.phase ? (rollout.startedAt ?? Number.POSITIVE_INFINITY) : 0;
  return record && record.signedAt.getTime() >= since ? JSON.parse(record.document) : null;
}

/** An alert that has yet to recover counts. Without fresh readings, those of the last check serve. */
async function criticalAlerts(tx: Tx, { phase }: Rollout, fresh?: Evaluation[]): Promise<string[]> {
  const open = new Set((await openAlerts(tx)).map(({ condition }) => condition));
  return (fresh ?? (await latestCheck(tx))?.readings ?? [])
    .filter((reading) => reading.level === "critical" && (reading.phase ?? phase) === phase)
    .filter(({ state, condition }) => state === "firing" || (state !== "clear" && open.has(condition)))
    .map(({ title }) => title);
}

export async function readFacts(
  context: Context,
  rollout: Rollout,
  step: ScheduledStep,
  readings?: Evaluation[],
): Promise<Facts> {
  const sources = await readSources(context);
  const gate = gateOf(kindOf(step, rollout), rollout.phase);
  const [results, standing] = await Promise.all([
    resultsOf(context, rollout, sources),
    gate && gateReport(context, gate, {}),
  ]);
  return context.db.read("schedule conditions", async (tx) => ({
    rollout,
    measured: measuredOf(results),
    unreliable: whyUnreliable(sources.status, context.now()),
    criticalAlerts: await criticalAlerts(tx, rollout, readings),
    gate: standing && {
      gate: standing.gate,
      verdict: standing.verdict,
      answer: standing.answer,
      record: await lastDecision(tx, standing.gate, rollout),
    },
    writeProblem: await assignmentWriteProblem(tx),
  }));
}
