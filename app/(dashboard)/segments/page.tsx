import type { Metadata } from "next";
import { guardPage } from "@/app/_guards/page";
import { deleteSegmentAction, saveSegmentAction } from "@/app/(dashboard)/segments/actions";
import { SaveSegment } from "@/components/segments/segment-dialogs";
import { SegmentsPanel } from "@/components/segments/segments-panel";
import { explainErrors } from "@/components/ui/explain-errors";
import { PageHeader } from "@/components/ui/page-header";
import { hasRole } from "@/lib/roles";
import { segmentsReport } from "@/server/segments/segments";

export const metadata: Metadata = { title: "Segments" };

export default explainErrors(async () => {
  const { context, actor } = await guardPage("viewer");
  const report = await segmentsReport(context);
  const canEdit = hasRole(actor, "editor");
  return (
    <>
      <PageHeader
        title="Segments"
        answer={report.answer}
        actions={canEdit && <SaveSegment saved={report.segments} save={saveSegmentAction} />}
      />
      <SegmentsPanel report={report} remove={canEdit ? deleteSegmentAction : undefined} />
    </>
  );
});
