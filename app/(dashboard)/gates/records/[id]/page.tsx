import type { ReactNode } from "react";
import { guardPage } from "@/app/_guards/page";
import { PrintButton } from "@/components/decisions/print-button";
import { RecordBody } from "@/components/decisions/record-body";
import { StandingNotice } from "@/components/decisions/standing-notice";
import { buttonClass } from "@/components/ui/button";
import { explainErrors, type PageInput } from "@/components/ui/explain-errors";
import { PageHeader } from "@/components/ui/page-header";
import { decisionAnswer, recordHref } from "@/lib/decisions/record";
import { readRecord } from "@/server/decisions/records";

export const metadata = { title: "Decision record" };

export default explainErrors(async ({ params }: PageInput<{ id: string }>): Promise<ReactNode> => {
  const { context } = await guardPage("viewer");
  const record = await readRecord(context, (await params).id);
  const { gate, name, verdict } = record.report;
  // About as wide as paper, because charts print at the proportions that they have on screen.
  return (
    <div className="flex max-w-4xl flex-col gap-4">
      <PageHeader
        back={{ href: `/gates/${gate}`, label: `Gate ${gate}` }}
        title={`Decision record for gate ${gate}: ${name}`}
        verdict={verdict}
        answer={decisionAnswer(record)}
        actions={
          <>
            <a href={`/api/v1/decisions/${record.id}`} download className={buttonClass()}>
              Download JSON
            </a>
            <PrintButton />
          </>
        }
      />
      <StandingNotice record={record} />
      <RecordBody record={record} link={`${context.settings.publicUrl ?? ""}${recordHref(record.id)}`} />
    </div>
  );
});
