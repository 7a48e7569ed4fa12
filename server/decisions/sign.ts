import type { z } from "zod";
import { recordAudit } from "@/db/audit";
import type { Tx } from "@/db/database";
import { addRecord, recordById } from "@/db/decisions/records";
import { shortIdsInUse } from "@/db/game/has-player";
import type { Fingerprints } from "@/lib/decisions/fingerprints";
import {
  type BothWays,
  DECISION_LABELS,
  type Decision,
  type DecisionDocument,
  type RecordEvidence,
  withoutPlayerIds,
} from "@/lib/decisions/record";
import { changesSince, decisionDocument, type SigningInput } from "@/lib/decisions/signing";
import { stretchesOf } from "@/lib/decisions/stretches";
import { ANY_SHORT_ID } from "@/lib/erasure/mentions";
import { staleForm, UserError } from "@/lib/errors";
import { rulesTouching } from "@/lib/exclusions/exclusion";
import { parseFilters } from "@/lib/filters";
import type { GateReport } from "@/lib/gates/report";
import type { Actor } from "@/lib/roles";
import { summariseRollout } from "@/lib/rollouts/summary";
import type { Context } from "@/server/context";
import { readSums } from "@/server/decisions/read-sums";
import { digestOf } from "@/server/digest";
import { gateReport } from "@/server/gates/report";
import { overviewReport } from "@/server/overview/report";
import { rolloutResults } from "@/server/rollouts/results";

async function takeFingerprints(context: Context, report: GateReport): Promise<Fingerprints> {
  const { syncedAt, oldestAt, timeZone, backfill } = report.status;
  if (backfill || !syncedAt)
    throw new UserError("The log is still being summarised. Sign once the figures are complete.", 409);
  const stretches = report.coverage
    ? stretchesOf(report.coverage, Date.parse(syncedAt), context.now(), timeZone)
    : [];
  const sums = await readSums(context, report, stretches);
  return {
    logStart: oldestAt === null ? null : Date.parse(oldestAt),
    stretches: stretches.map((stretch, index) => Object.assign(stretch, sums[index])),
  };
}

async function measureBothWays(
  context: Context,
  { gate, filters, coverage, status }: GateReport,
): Promise<BothWays | undefined> {
  const rules = coverage ? rulesTouching(status.exclusions, coverage) : [];
  if (rules.length === 0) return undefined;
  const measure = async (exclusions?: "off"): Promise<BothWays["applied"]> => {
    const { verdict, criteria } = await gateReport(context, gate, { ...filters, exclusions });
    return { verdict, criteria: criteria.filter(({ kind }) => kind === "measured") };
  };
  return { rules, applied: await measure(), ignored: await measure("off") };
}

async function gatherEvidence(context: Context, { gate, filters }: GateReport): Promise<RecordEvidence> {
  const [{ period, findings }, results] = await Promise.all([
    overviewReport(context, gate === 1 ? filters : { exclusions: filters.exclusions }),
    gate === 1 ? null : rolloutResults(context, gate),
  ]);
  return {
    period: { from: period.from, to: period.to, times: period.times },
    findings: findings.map(({ headline, detail }) => ({ headline, detail })),
    rollout: results && summariseRollout(results),
  };
}

/** Only those of players, because a commit's hash looks the same. */
function shortIdsIn(tx: Tx, texts: string[]): Promise<string[]> {
  return shortIdsInUse(tx, texts.join(" ").toLowerCase().match(ANY_SHORT_ID) ?? []);
}

function refuseCorrection(
  signed: DecisionDocument,
  decision: Decision,
  reason: string,
  shortIds: string[],
): void {
  if (signed.decision === decision && signed.reason === withoutPlayerIds(reason, shortIds)) return;
  throw new UserError(
    `Your earlier try was signed after all, as “${DECISION_LABELS[signed.decision]}”, and a record cannot be edited. To sign a second one, close this form and reopen it.`,
    409,
  );
}

/** Stores the gate as it stands, with who decided what and why. Returns the record's id. */
export async function signGate(
  context: Context,
  actor: Actor,
  { gate, filters, seen, decision, reason, key: id }: z.output<SigningInput>,
): Promise<string> {
  const isSigned = async (tx: Tx): Promise<boolean> => {
    const record = await recordById(tx, id);
    if (record)
      refuseCorrection(JSON.parse(record.document), decision, reason, await shortIdsIn(tx, [reason]));
    return record !== undefined;
  };
  if (await context.db.read("find decision", isSigned)) return id;
  const report = await gateReport(context, gate, parseFilters(filters));
  const fingerprints = await takeFingerprints(context, report);
  const bothWays = await measureBothWays(context, report);
  const evidence = await gatherEvidence(context, report);
  const changes = changesSince(seen, report);
  if (changes.length > 0) throw staleForm(`The gate changed while you were signing. ${changes.join("; ")}`);

  const signedAt = new Date(context.now());
  const signature = { id, decision, signedBy: actor.name, signedAt: signedAt.toISOString(), reason };
  const texts = [
    reason,
    ...report.criteria.map(({ entry }) => entry?.note ?? ""),
    ...(bothWays?.rules ?? []).map((rule) => rule.reason),
  ];
  const shortIds = await context.db.read("find named players", (tx) => shortIdsIn(tx, texts));
  const document = JSON.stringify({
    ...decisionDocument(signature, report, { fingerprints, bothWays }, shortIds),
    evidence,
  });
  const digest = digestOf(document);
  await context.db.write("sign gate", async (tx) => {
    if (!(await addRecord(tx, { id, gate, signedAt, document, digest })) && (await isSigned(tx))) return;
    const after = { record: id, decision, verdict: report.verdict, digest };
    await recordAudit(tx, { actor: actor.name, action: "gate.sign", subject: `gate:${gate}`, reason, after });
  });
  return id;
}
