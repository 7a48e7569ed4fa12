import { agreementAnswer } from "@/lib/agreement/answer";
import { agreementBreakdowns } from "@/lib/agreement/breakdowns";
import { agreementGrids } from "@/lib/agreement/grids";
import type { AgreementReport } from "@/lib/agreement/report";
import { gridsOf } from "@/lib/summaries/parts/grids";
import { previousPeriod } from "@/lib/time/period";
import type { Filters } from "@/lib/view";
import { investigate } from "@/server/agreement/investigate";
import { readAgreement } from "@/server/agreement/read-agreement";
import type { Context } from "@/server/context";
import { oneCopy } from "@/server/one-copy";
import { readMerged } from "@/server/summaries/merged-slices";
import { resolveScope } from "@/server/summaries/scope";

const PLAYERS_LISTED = 25;

async function build(context: Context, filters: Filters): Promise<AgreementReport> {
  const { chapter, cohort, metric = "composite" } = filters;
  const scope = await resolveScope(context, filters);
  const earlier = filters.compare && previousPeriod(scope.period);
  const [{ agreement, cube, findings, coverage, divergentPlayers, limits }, gridSlices] = await Promise.all([
    investigate(context, scope, PLAYERS_LISTED),
    readMerged(context, scope.period, gridsOf(metric)),
  ]);
  return {
    answer: agreementAnswer(agreement, metric, findings),
    ...scope,
    metric,
    ...agreement,
    findings,
    ...agreementBreakdowns(cube),
    coverage,
    maeLimit: limits?.compositeMae ?? null,
    divergentPlayers,
    ...agreementGrids(gridSlices, { chapter, cohort, metric }),
    previous: earlier
      ? { period: earlier, ...(await readAgreement(context, earlier, filters)).summary }
      : null,
  };
}

export const agreementReport = oneCopy("agreementReport", build);
