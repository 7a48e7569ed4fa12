import type { ReactNode } from "react";
import { guardPage } from "@/app/_guards/page";
import { removeRuleAction, silenceAction } from "@/app/(dashboard)/alerts/actions";
import { AlertHistory } from "@/components/alerts/alert-history";
import { Conditions } from "@/components/alerts/conditions";
import { ButtonLink } from "@/components/ui/button";
import { ExclusionNotice } from "@/components/ui/exclusion-notice";
import { explainErrors, type PageInput } from "@/components/ui/explain-errors";
import { PageHeader } from "@/components/ui/page-header";
import { parseFilters } from "@/lib/filters";
import { ordinal } from "@/lib/input-fields";
import { hasRole } from "@/lib/roles";
import { ALERTS_A_PAGE, alertsReport } from "@/server/alerts/report";

export const metadata = { title: "Alerts" };

export default explainErrors(async ({ searchParams }: PageInput): Promise<ReactNode> => {
  const { context, actor } = await guardPage("viewer");
  const { page } = parseFilters(await searchParams, { page: ordinal.default(1) });
  const report = await alertsReport(context, page);
  const isAdmin = hasRole(actor, "admin");
  return (
    <>
      <PageHeader
        title="Alerts"
        answer={report.answer}
        detail={
          report.hasWebhook
            ? "Each firing and recovery goes to the webhook."
            : "No webhook is set, so alerts show only here."
        }
        actions={
          isAdmin && (
            <>
              <ButtonLink href="/settings#webhook">
                {report.hasWebhook ? "Webhook and limits" : "Set a webhook"}
              </ButtonLink>
              <ButtonLink href="/alerts/new" variant="primary">
                New rule
              </ButtonLink>
            </>
          )
        }
      />
      <ExclusionNotice fixed />
      <Conditions
        report={report}
        actions={isAdmin ? { silence: silenceAction, remove: removeRuleAction } : undefined}
      />
      <AlertHistory report={report} page={page} pageSize={ALERTS_A_PAGE} />
    </>
  );
});
