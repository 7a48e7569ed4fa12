import type { z } from "zod";
import { recordAudit } from "@/db/audit";
import { addRecord, recordById } from "@/db/decisions/records";
import type { Fingerprints } from "@/lib/decisions/fingerprints";
import { decisionDocument, type SigningInput } from "@/lib/decisions/signing";
import { stretchesOf } from "@/lib/decisions/stretches";
import { UserError } from "@/lib/errors";
import { parseFilters } from "@/lib/filters";
import type { GateReport } from "@/lib/gates/report";
import type { Actor } from "@/lib/roles";
import type { Context } from "@/server/context";
import { readSums } from "@/server/decisions/read-sums";
import { digestOf } from "@/server/digest";
import { gateReport } from "@/server/gates/report";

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

/** Stores the gate as it stands, with who decided what and why. Returns the record's id. */
export async function signGate(
  context: Context,
  actor: Actor,
  { gate, filters, verdict, decision, reason, key: id }: z.output<SigningInput>,
): Promise<string> {
  if (await context.db.read("find decision", (tx) => recordById(tx, id))) return id;
  const report = await gateReport(context, gate, parseFilters(filters));
  const fingerprints = await takeFingerprints(context, report);
  if (report.verdict !== verdict)
    throw new UserError(
      `The verdict changed while you were signing, so nothing was signed. ${report.answer} Close this form and open it again.`,
      409,
    );

  const signedAt = new Date(context.now());
  const signature = { id, decision, signedBy: actor.name, signedAt: signedAt.toISOString(), reason };
  const document = JSON.stringify(decisionDocument(signature, report, fingerprints));
  const digest = digestOf(document);
  await context.db.write("sign gate", async (tx) => {
    if (!(await addRecord(tx, { id, gate, signedAt, document, digest }))) return;
    const after = { record: id, decision, verdict, digest };
    await recordAudit(tx, { actor: actor.name, action: "gate.sign", subject: `gate:${gate}`, reason, after });
  });
  return id;
}
