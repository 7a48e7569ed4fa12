import { guardPage } from "@/app/_guards/page";
import { PrintButton } from "@/components/decisions/print-button";
import { CopyMarkdown } from "@/components/status/copy-markdown";
import { Phases } from "@/components/status/phases";
import { StatementsPanel } from "@/components/status/statements-panel";
import { ButtonLink } from "@/components/ui/button";
import { explainErrors, type PageInput } from "@/components/ui/explain-errors";
import { PageHeader } from "@/components/ui/page-header";
import { PanelGrid } from "@/components/ui/panel";
import { refuseFilters } from "@/lib/filters";
import { hasRole } from "@/lib/roles";
import { statusMarkdown, statusSections, statusTitle } from "@/lib/status/document";
import { statusReport } from "@/server/status/report";

export const metadata = { title: "Status" };

export default explainErrors(async ({ searchParams }: PageInput) => {
  const { context, actor } = await guardPage("viewer");
  refuseFilters(await searchParams, "The status");
  const report = await statusReport(context);
  return (
    <>
      <PageHeader
        title="Status"
        answer={report.answer}
        detail={`${statusTitle(report)}${report.status.simulated ? ", on simulated data" : ""}.`}
        actions={
          <>
            <CopyMarkdown markdown={statusMarkdown(report, context.settings.publicUrl)} />
            <PrintButton />
            {hasRole(actor, "admin") && <ButtonLink href="/settings#weekly-post">Post weekly</ButtonLink>}
          </>
        }
      />
      <Phases project={report} />
      <PanelGrid>
        {statusSections(report).map((section) => (
          <StatementsPanel key={section.title} section={section} />
        ))}
      </PanelGrid>
    </>
  );
});
