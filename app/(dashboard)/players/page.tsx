import { guardPage } from "@/app/_guards/page";
import { saveSegmentAction } from "@/app/(dashboard)/segments/actions";
import { NoMessages } from "@/components/messages/no-messages";
import { IdFilter } from "@/components/players/id-filter";
import { ListFiguresPanel } from "@/components/players/list-figures-panel";
import { ListFilters } from "@/components/players/list-filters";
import { PlayersTable } from "@/components/players/players-table";
import { SaveSegment } from "@/components/segments/segment-dialogs";
import { explainErrors, type PageInput } from "@/components/ui/explain-errors";
import { PageHeader } from "@/components/ui/page-header";
import { isFiltered } from "@/lib/players/conditions";
import { hasRole } from "@/lib/roles";
import { playersReport } from "@/server/players/list";
import { listSegments } from "@/server/segments/segments";

export const metadata = { title: "Players" };

export default explainErrors(async ({ searchParams }: PageInput) => {
  const { context, actor } = await guardPage("viewer");
  const report = await playersReport(context, await searchParams);
  const { filters, figures, metric } = report;
  const save = hasRole(actor, "editor") && isFiltered(filters) && filters.segment === undefined && (
    <SaveSegment saved={await listSegments(context)} save={saveSegmentAction} filters={filters} />
  );
  return (
    <>
      <PageHeader
        title="Players"
        answer={report.answer}
        actions={
          <>
            {save}
            <IdFilter />
          </>
        }
      />
      <ListFilters report={report} />
      {figures && <ListFiguresPanel {...{ figures, metric }} />}
      {report.total === 0 && !report.status.newestAt ? (
        <NoMessages status={report.status} />
      ) : (
        <PlayersTable report={report} />
      )}
    </>
  );
});
