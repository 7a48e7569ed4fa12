import { MIN_RANKED_PAIRS, mostDivergent } from "@/lib/agreement/divergent-players";
import type { AgreementReport } from "@/lib/agreement/report";
import { describeFinding } from "@/lib/findings/describe";
import { discover, type Evidence } from "@/lib/findings/discover";
import type { ReportScope } from "@/lib/report-scope";
import { readCoverage } from "@/server/agreement/coverage";
import { readAgreement } from "@/server/agreement/read-agreement";
import type { Context } from "@/server/context";
import { currentLimits } from "@/server/gates/limits";
import { readLatency } from "@/server/latency/read-latency";
import { oneCopy } from "@/server/one-copy";
import { readMerged } from "@/server/summaries/merged-slices";
import { withPlayerIds } from "@/server/summaries/player-ids";
import { readSlices } from "@/server/summaries/slice-cache";

type Investigation = Evidence & Pick<AgreementReport, "findings" | "divergentPlayers">;

/** What the overview and the agreement page share: the figures, what stands out in them, and for whom. */
async function read(
  context: Context,
  { period, filters, status }: ReportScope,
  playersListed: number,
): Promise<Investigation> {
  const [
    { summary: agreement, cube, totals, reached },
    { summary: latency },
    slices,
    daily,
    coverage,
    limits,
  ] = await Promise.all([
    readAgreement(context, period, filters),
    readLatency(context, period, filters),
    readMerged(context, period, ["differences"]),
    readSlices(context, period, ["moments"]),
    readCoverage(context, filters),
    status.backfill ? null : currentLimits(context),
  ]);
  const evidence = { period, agreement, cube, reached, slices, daily, latency, coverage, limits };
  return {
    ...evidence,
    findings: discover(evidence).map((discovery) => describeFinding(discovery, filters, period)),
    divergentPlayers: {
      minimumPairs: MIN_RANKED_PAIRS,
      players: await withPlayerIds(context, mostDivergent(totals, playersListed)),
    },
  };
}

export const investigate = oneCopy("investigate", read);
