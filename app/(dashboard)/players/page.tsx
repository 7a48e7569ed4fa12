import { guardPage } from "@/app/_guards/page";
import { NoMessages } from "@/components/messages/no-messages";
import { IdFilter } from "@/components/players/id-filter";
import { ListFilters } from "@/components/players/list-filters";
import { PlayersTable } from "@/components/players/players-table";
import { explainErrors, type PageInput } from "@/components/ui/explain-errors";
import { PageHeader } from "@/components/ui/page-header";
import { playersReport } from "@/server/players/list";

export const metadata = { title: "Players" };

export default explainErrors(async ({ searchParams }: PageInput) => {
  const { context } = await guardPage("viewer");
  const report = await playersReport(context, await searchParams);
  return (
    <>
      <PageHeader title="Players" answer={report.answer} actions={<IdFilter />} />
      <ListFilters report={report} />
      {report.total === 0 && !report.status.newestAt ? (
        <NoMessages status={report.status} />
      ) : (
        <PlayersTable report={report} />
      )}
    </>
  );
});
