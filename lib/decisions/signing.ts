import { z } from "zod";
import type { Fingerprints } from "@/lib/decisions/fingerprints";
import { DECISIONS, type DecisionDocument, withoutPlayerIds } from "@/lib/decisions/record";
import { GATES } from "@/lib/gates/gates";
import { LIMIT_FIELDS, limitValueText } from "@/lib/gates/limit-fields";
import { LIMIT_NAMES } from "@/lib/gates/limits";
import type { GateReport } from "@/lib/gates/report";
import { statementSchema } from "@/lib/input-fields";
import { VERDICTS } from "@/lib/verdict";

export const signingInput = z.object({
  gate: z.literal(GATES),
  filters: z.record(z.string(), z.union([z.string(), z.number()]).transform(String).optional()),
  /** The verdict that the signer had before them. */
  verdict: z.enum(VERDICTS),
  decision: z.enum(DECISIONS, "choose a decision"),
  reason: statementSchema,
  /** Becomes the record's id, so a repeated request makes no second record. */
  key: z.uuid().toLowerCase(),
});

export type SigningInput = typeof signingInput;

type Signature = Pick<DecisionDocument, "id" | "decision" | "signedBy" | "signedAt" | "reason">;

export function decisionDocument(
  signature: Signature,
  { status, ...report }: GateReport,
  fingerprints: Fingerprints,
): DecisionDocument {
  const criteria = report.criteria.map(({ entry, ...criterion }) => ({
    ...criterion,
    entry: entry && { ...entry, note: withoutPlayerIds(entry.note) },
  }));
  return {
    ...signature,
    reason: withoutPlayerIds(signature.reason),
    timeZone: status.timeZone,
    simulated: status.simulated,
    report: { ...report, criteria },
    limits: LIMIT_NAMES.flatMap((name) => {
      const value = report.limits[name];
      return value === undefined ? [] : [[LIMIT_FIELDS[name].label, limitValueText(name, value)]];
    }),
    fingerprints,
  };
}
