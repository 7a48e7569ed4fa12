import { z } from "zod";
import { DECISIONS, type DecisionDocument, withoutPlayerIds } from "@/lib/decisions/record";
import { rulesTouching } from "@/lib/exclusions/exclusion";
import { GATES } from "@/lib/gates/gates";
import { LIMIT_FIELDS, limitChanges, limitValueText } from "@/lib/gates/limit-fields";
import { LIMIT_NAMES } from "@/lib/gates/limits";
import type { Criterion, GateReport } from "@/lib/gates/report";
import { valueText } from "@/lib/gates/wording";
import { statementSchema } from "@/lib/input-fields";
import { VERDICTS } from "@/lib/verdict";

/** What the signer had before them. Measured figures drift with live traffic, so their intervals stand for them. */
const seenSchema = z.object({
  verdict: z.enum(VERDICTS),
  scope: z.string(),
  limits: z.partialRecord(z.enum(LIMIT_NAMES), z.number()),
  criteria: z.array(
    z.object({
      id: z.string(),
      cohort: z.string().optional(),
      verdict: z.enum(VERDICTS),
      value: z.number().nullable(),
      interval: z.tuple([z.number(), z.number()]).nullable(),
    }),
  ),
});

export type SeenGate = z.output<typeof seenSchema>;

function scopeOf({ coverage, status }: GateReport): string {
  if (!coverage) return "nothing";
  const rules = rulesTouching(status.exclusions, coverage).map(({ id }) => `exclusion ${id}`);
  return [`from ${coverage.from}`, ...(coverage.cohorts ?? []), ...rules].join(", ");
}

export function seenGate(report: GateReport): SeenGate {
  const criteria = report.criteria.map(({ id, cohort, verdict, value, interval }) => ({
    id,
    cohort,
    verdict,
    value,
    interval: interval?.every(Number.isFinite) ? interval : null,
  }));
  return { verdict: report.verdict, scope: scopeOf(report), limits: report.limits, criteria };
}

function hasMoved(was: SeenGate["criteria"][number], { kind, verdict, value }: Criterion): boolean {
  if (verdict !== was.verdict) return true;
  if (value === was.value) return false;
  if ((kind === "entered" && !was.interval) || value === null || was.value === null) return true;
  return was.interval !== null && (value < was.interval[0] || value > was.interval[1]);
}

/** One line for each way in which the gate is no longer the one that was seen. */
export function changesSince(seen: SeenGate, report: GateReport): string[] {
  const moved = report.criteria.filter((criterion) => {
    const was = seen.criteria.find(({ id, cohort }) => id === criterion.id && cohort === criterion.cohort);
    return !was || hasMoved(was, criterion);
  });
  return [
    ...(report.verdict === seen.verdict ? [] : [`Verdict: ${seen.verdict} → ${report.verdict}`]),
    ...(scopeOf(report) === seen.scope ? [] : [`Data: ${seen.scope} → ${scopeOf(report)}`]),
    ...limitChanges(seen.limits, report.limits),
    ...moved.map(
      (criterion) =>
        `${criterion.label}: now ${criterion.value === null ? "no value" : valueText(criterion)} (${criterion.verdict})`,
    ),
  ];
}

export const signingInput = z.object({
  gate: z.literal(GATES),
  filters: z.record(z.string(), z.union([z.string(), z.number()]).transform(String).optional()),
  seen: seenSchema,
  decision: z.enum(DECISIONS, "choose a decision"),
  reason: statementSchema,
  /** Becomes the record's id, so that one form never makes two records. */
  key: z.uuid().toLowerCase(),
});

export type SigningInput = typeof signingInput;

type Signature = Pick<DecisionDocument, "id" | "decision" | "signedBy" | "signedAt" | "reason">;

export function decisionDocument(
  signature: Signature,
  { status, ...report }: GateReport,
  { fingerprints, bothWays }: Pick<DecisionDocument, "fingerprints" | "bothWays">,
  shortIds: string[],
): DecisionDocument {
  const criteria = report.criteria.map(({ entry, ...criterion }) => ({
    ...criterion,
    entry: entry && { ...entry, note: withoutPlayerIds(entry.note, shortIds) },
  }));
  return {
    ...signature,
    reason: withoutPlayerIds(signature.reason, shortIds),
    timeZone: status.timeZone,
    simulated: status.simulated,
    report: { ...report, criteria },
    limits: LIMIT_NAMES.flatMap((name) => {
      const value = report.limits[name];
      return value === undefined ? [] : [[LIMIT_FIELDS[name].label, limitValueText(name, value)]];
    }),
    fingerprints,
    bothWays: bothWays && {
      ...bothWays,
      rules: bothWays.rules.map((rule) => ({ ...rule, reason: withoutPlayerIds(rule.reason, shortIds) })),
    },
  };
}
