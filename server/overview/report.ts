import { agreementAnswer } from "@/lib/agreement/answer";
import type { OverviewReport } from "@/lib/overview/report";
import { type Period, previousPeriod } from "@/lib/time/period";
import type { Filters } from "@/lib/view";
import { investigate } from "@/server/agreement/investigate";
import { readAgreement } from "@/server/agreement/read-agreement";
import type { Context } from "@/server/context";
import { gateReport } from "@/server/gates/report";
import { readLatency } from "@/server/latency/read-latency";
import { resolveScope } from "@/server/summaries/scope";

const PLAYERS_LISTED = 5;

async function readPrevious(
  context: Context,
  period: Period,
  filters: Filters,
): Promise<OverviewReport["previous"]> {
  const [agreement, latency] = await Promise.all([
    readAgreement(context, period, filters),
    readLatency(context, period, filters),
  ]);
  return { period, agreement: agreement.summary, latency: latency.summary };
}

export async function overviewReport(context: Context, asked: Filters): Promise<OverviewReport> {
  const filters = { ...asked, metric: undefined };
  const scope = await resolveScope(context, filters);
  const { agreement, latency, findings, divergentPlayers } = await investigate(
    context,
    scope,
    PLAYERS_LISTED,
  );
  return {
    answer: agreementAnswer(agreement, "composite", findings),
    ...scope,
    gate: await gateReport(context, 1, filters, { agreement, latency }),
    agreement,
    latency,
    findings,
    divergentPlayers,
    previous: filters.compare ? await readPrevious(context, previousPeriod(scope.period), filters) : null,
  };
}
