import type { Copy } from "@/db/copy/copy";
import { agreementAnswer } from "@/lib/agreement/answer";
import type { OverviewReport } from "@/lib/overview/report";
import type { Filters } from "@/lib/view";
import { investigate } from "@/server/agreement/investigate";
import type { Context } from "@/server/context";
import { cachedReport, type Sources } from "@/server/copy/cache";
import { allFindings } from "@/server/findings/findings";
import { readShadowSummaries } from "@/server/gates/measure-shadow";
import { gateReport } from "@/server/gates/report";
import { type PeriodView, scopeOf } from "@/server/summaries/scope";

const PLAYERS_LISTED = 5;

async function readPrevious(copy: Copy, previous: PeriodView): Promise<OverviewReport["previous"]> {
  return { period: previous.period, ...(await readShadowSummaries(copy, previous)) };
}

async function build(sources: Sources, filters: Filters): Promise<OverviewReport> {
  const { scope, previous } = scopeOf(sources, filters);
  const { agreement, latency, findings } = await investigate(sources.context, filters);
  const { summary, divergentPlayers } = agreement;
  return {
    answer: agreementAnswer(summary, "composite", findings),
    ...scope,
    gate: await gateReport(sources.context, 1, filters, { agreement: summary, latency }),
    agreement: summary,
    latency,
    findings,
    divergentPlayers: { ...divergentPlayers, players: divergentPlayers.players.slice(0, PLAYERS_LISTED) },
    previous: previous ? await readPrevious(sources.copy, previous) : null,
  };
}

/** With only the first findings. */
export function overviewFigures(context: Context, asked: Filters): Promise<OverviewReport> {
  const filters = { ...asked, metric: undefined };
  return cachedReport(context, ["overview", filters], (sources) => build(sources, filters));
}

export async function overviewReport(context: Context, asked: Filters): Promise<OverviewReport> {
  const figures = await overviewFigures(context, asked);
  return { ...figures, findings: await allFindings(context, figures.filters) };
}
