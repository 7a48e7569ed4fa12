import type { StoredRecord } from "@/db/decisions/records";
import { dataChanges } from "@/lib/decisions/data-changes";
import { entryChanges } from "@/lib/decisions/entry-changes";
import {
  type DecisionDocument,
  type DecisionRecord,
  exclusionChanges,
  type Standing,
} from "@/lib/decisions/record";
import { enteredCriteria } from "@/lib/gates/entered-criteria";
import { limitChanges } from "@/lib/gates/limit-fields";
import { segmentChanges } from "@/lib/segments/segment";
import type { Status } from "@/lib/summaries/status";
import type { Context } from "@/server/context";
import { readSums } from "@/server/decisions/read-sums";
import { digestOf } from "@/server/digest";
import { readFeeds } from "@/server/gates/feeds";
import { readGateInputs } from "@/server/gates/inputs";
import { listSegments } from "@/server/segments/segments";

async function compareData(
  context: Context,
  { report, fingerprints, timeZone }: DecisionDocument,
  status: Status,
): Promise<Standing> {
  const unchecked = (why: string): Standing => ({
    changes: [],
    unchecked: `Its data cannot be compared ${why}.`,
  });
  if (status.backfill) return unchecked("while the log is being summarised");
  if (timeZone !== status.timeZone)
    return unchecked(`since days are now counted in ${status.timeZone}, not ${timeZone}`);
  const present = await readSums(context, report, fingerprints.stretches);
  const logStart = status.oldestAt === null ? null : Date.parse(status.oldestAt);
  return dataChanges(fingerprints, present, logStart, context.now());
}

/** Reads a stored record, and says what has changed under it. */
export async function withStanding(
  context: Context,
  { document, digest }: StoredRecord,
): Promise<DecisionRecord> {
  const signed: DecisionDocument = JSON.parse(document);
  const { limits, entries, status } = await readGateInputs(context);
  const { gate, criteria } = signed.report;
  const feeds = await readFeeds(context, gate);
  const data = await compareData(context, signed, status);
  const changes = [
    ...(digestOf(document) === digest
      ? []
      : ["The stored record was altered: it no longer matches its digest"]),
    ...limitChanges(signed.report.limits, limits),
    ...entryChanges(criteria, enteredCriteria(gate, entries, feeds, { ...limits, ...signed.report.limits })),
    ...segmentChanges(signed.report.filters, Date.parse(signed.signedAt), await listSegments(context)),
    ...exclusionChanges(signed, status.exclusions),
    ...data.changes,
  ];
  return { ...signed, digest, standing: { ...data, changes } };
}
