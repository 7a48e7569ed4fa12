import { countByEach } from "@/db/copy/ask";
import { agreementAnswer } from "@/lib/agreement/answer";
import { gridOf, histogramOf } from "@/lib/agreement/grids";
import type { AgreementReport } from "@/lib/agreement/report";
import { agreementBreakdowns } from "@/lib/agreement/summary";
import type { Filters } from "@/lib/view";
import { investigate } from "@/server/agreement/investigate";
import { readAgreement } from "@/server/agreement/read-agreement";
import type { Context } from "@/server/context";
import { cachedReport, type Sources } from "@/server/copy/cache";
import { allFindings } from "@/server/findings/findings";
import { scopeOf } from "@/server/summaries/scope";

async function build(sources: Sources, filters: Filters): Promise<AgreementReport> {
  const [{ copy }, { metric = "composite" }] = [sources, filters];
  const { scope, present, previous } = scopeOf(sources, filters);
  const [densityKey, blandAltmanKey] = [`${metric}_density`, `${metric}_blandAltman`] as const;
  const [{ agreement, findings, coverage, limits }, cells, earlier] = await Promise.all([
    investigate(sources.context, filters),
    countByEach(copy, present.view, [densityKey, blandAltmanKey]),
    previous && readAgreement(copy, previous, metric),
  ]);
  const blandAltman = gridOf("blandAltman", [...cells[blandAltmanKey]]);
  return {
    answer: agreementAnswer(agreement.summary, metric, findings),
    ...scope,
    metric,
    ...agreement.summary,
    findings,
    ...agreementBreakdowns(agreement.cube),
    coverage,
    maeLimit: limits?.compositeMae ?? null,
    divergentPlayers: agreement.divergentPlayers,
    density: gridOf("density", [...cells[densityKey]]),
    blandAltman,
    histogram: histogramOf(blandAltman),
    previous: previous && earlier ? { period: previous.period, ...earlier.summary } : null,
  };
}

/** With only the first findings. */
export function agreementFigures(context: Context, filters: Filters): Promise<AgreementReport> {
  return cachedReport(context, ["agreement", filters], (sources) => build(sources, filters));
}

export async function agreementReport(context: Context, filters: Filters): Promise<AgreementReport> {
  const [figures, findings] = await Promise.all([
    agreementFigures(context, filters),
    allFindings(context, filters),
  ]);
  return { ...figures, findings };
}
