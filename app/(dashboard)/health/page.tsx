import { after } from "next/server";
import type { ReactNode } from "react";
import { guardPage } from "@/app/_guards/page";
import { confirmVanishingAction, scanAction } from "@/app/(dashboard)/health/actions";
import { ConfirmVanishing } from "@/components/erasure/confirm-vanishing";
import { FindingCard } from "@/components/health/finding-card";
import { OtherChecks } from "@/components/health/other-checks";
import { ScanButton } from "@/components/health/scan-button";
import { explainErrors } from "@/components/ui/explain-errors";
import { PageHeader } from "@/components/ui/page-header";
import { isFinding } from "@/lib/health/report";
import { hasRole } from "@/lib/roles";
import { formatAgo } from "@/lib/time/format";
import { readVanished } from "@/server/erasure/follow-deletions";
import { healthReport } from "@/server/health/report";
import { startScan } from "@/server/health/scan";

export const metadata = { title: "Data health" };

const SCANNED =
  "Repeats, composites, divergences, coverage, retention and summaries come from a scan of the whole log";

export default explainErrors(async (): Promise<ReactNode> => {
  const { context, actor } = await guardPage("viewer");
  const { answer, checks, scannedAt, scanning } = await healthReport(context, "page");
  const { held } = await readVanished(context);
  // Afterwards, because on the embedded database a scan would hold this page up.
  if (scanning) after(() => startScan(context));
  const age = scannedAt
    ? `made ${formatAgo(Date.parse(scannedAt), context.now())}`
    : "which has not ended yet";
  return (
    <>
      <PageHeader
        title="Data health"
        answer={answer}
        detail={`${SCANNED}, ${age}. No check changes the data.`}
        actions={
          <ScanButton scanning={scanning} action={hasRole(actor, "editor") ? scanAction : undefined} />
        }
      />
      {checks.filter(isFinding).map((finding) => (
        <FindingCard key={finding.id} finding={finding}>
          {finding.id === "vanished" && held && hasRole(actor, "admin") && (
            <ConfirmVanishing {...held} action={confirmVanishingAction} />
          )}
        </FindingCard>
      ))}
      <OtherChecks checks={checks} />
    </>
  );
});
