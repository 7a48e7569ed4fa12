import type { AgreementSummary } from "@/lib/agreement/report";
import type { Finding } from "@/lib/findings/finding";
import type { GateReport } from "@/lib/gates/report";
import type { LatencySummary } from "@/lib/latency/report";
import type { ReportScope } from "@/lib/report-scope";
import type { Period } from "@/lib/time/period";

export type OverviewReport = ReportScope & {
  answer: string;
  gate: GateReport;
  agreement: AgreementSummary;
  latency: LatencySummary;
  findings: Finding[];
  /** The most divergent players in the composite. */
  divergentPlayers: { minimumPairs: number; players: { userId: string; pairs: number; mae: number }[] };
  /** With `compare=previous`. */
  previous: { period: Period; agreement: AgreementSummary; latency: LatencySummary } | null;
};
