import type { ReactNode } from "react";
import { guardPage } from "@/app/_guards/page";
import { leaveDemoAction } from "@/app/(dashboard)/import/actions";
import { WithCode } from "@/components/health/with-code";
import { Exports } from "@/components/transfer/exports";
import { ImportForm } from "@/components/transfer/import-form";
import { LeaveDemo } from "@/components/transfer/leave-demo";
import { Receipts } from "@/components/transfer/receipts";
import { explainErrors } from "@/components/ui/explain-errors";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Panel } from "@/components/ui/panel";
import { hasRole } from "@/lib/roles";
import { importOverview } from "@/server/import/overview";

export const metadata = { title: "Import and export" };

export default explainErrors(async (): Promise<ReactNode> => {
  const { context, actor } = await guardPage("viewer");
  const { answer, tables, refusal, receipts } = await importOverview(context);
  const why = hasRole(actor, "editor") ? refusal : "Only editors and admins can import.";
  return (
    <>
      <PageHeader title="Import and export" answer={answer} />
      <Panel
        title="Import"
        summary="A file goes in whole or not at all, and importing it again adds nothing."
      >
        {why && (
          <Notice>
            <WithCode text={why} />
          </Notice>
        )}
        {refusal && context.db.kind === "embedded" && hasRole(actor, "admin") && (
          <LeaveDemo leave={leaveDemoAction} />
        )}
        {hasRole(actor, "editor") && <ImportForm tables={tables} attached={context.db.kind === "server"} />}
      </Panel>
      <Exports />
      <Receipts receipts={receipts} />
    </>
  );
});
