import { RANGES } from "@/lib/view";
import { agreementReport } from "@/server/agreement/report";
import { type Context, shared } from "@/server/context";
import type { Job } from "@/server/jobs/job";
import { latencyReport } from "@/server/latency/report";
import { overviewReport } from "@/server/overview/report";
import { playersReport } from "@/server/players/list";
import { populationReport } from "@/server/population/report";
import { readStatus } from "@/server/summaries/status";

const REPORTS = [agreementReport, overviewReport, latencyReport, populationReport, playersReport];

/** Builds the heavy reports a few times after a start, so that the first visitor gets optimised code. */
async function rehearse(context: Context, signal: AbortSignal): Promise<void> {
  const rehearsal = shared(context, "rehearsal", () => ({ isDone: false }));
  if (rehearsal.isDone || (await readStatus(context)).backfill) return;
  rehearsal.isDone = true;
  for (const range of RANGES) {
    for (const report of REPORTS) if (!signal.aborted) await report(context, { range });
  }
}

export const rehearsalJob: Job = { name: "rehearsal", restMs: 2_000, run: rehearse };
