import type { ReactNode } from "react";
import { guardPage } from "@/app/_guards/page";
import { AlertHistory } from "@/components/alerts/alert-history";
import { Conditions } from "@/components/alerts/conditions";
import { ButtonLink } from "@/components/ui/button";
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
          hasRole(actor, "admin") && (
            <ButtonLink href="/settings#webhook">
              {report.hasWebhook ? "Webhook and limits" : "Set a webhook"}
            </ButtonLink>
          )
        }
      />
      <Conditions report={report} />
      <AlertHistory report={report} page={page} pageSize={ALERTS_A_PAGE} />
    </>
  );
});
