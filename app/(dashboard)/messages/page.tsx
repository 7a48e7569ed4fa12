import type { Metadata } from "next";
import { guardPage } from "@/app/_guards/page";
import { MessageList } from "@/components/messages/message-list";
import { NoMessages } from "@/components/messages/no-messages";
import { ButtonLink } from "@/components/ui/button";
import { explainErrors, type PageInput } from "@/components/ui/explain-errors";
import { FilterBar } from "@/components/ui/filter-bar";
import { PageHeader } from "@/components/ui/page-header";
import { shortId } from "@/lib/format";
import { messagesHref } from "@/lib/messages/selection";
import { messagesReport } from "@/server/messages/report";

export const metadata: Metadata = { title: "Messages" };

export default explainErrors(async ({ searchParams }: PageInput) => {
  const { context } = await guardPage("viewer");
  const query = await searchParams;
  const report = await messagesReport(context, query);
  const { answer, filters, selection, period, status } = report;
  return (
    <>
      <PageHeader title="Messages" answer={answer} />
      <FilterBar
        show={["range", "dimensions", "metric", "compare"]}
        period={period}
        previous={report.previous?.period}
        cohorts={status.cohorts}
        chips={
          selection.player ? [{ text: `Player ${shortId(selection.player)}`, parameters: ["player"] }] : []
        }
      >
        {selection.show !== "all" && (
          <ButtonLink variant="ghost" href={messagesHref(filters, { show: "all", player: selection.player })}>
            Show all messages
          </ButtonLink>
        )}
      </FilterBar>
      {report.total === 0 ? <NoMessages status={status} /> : <MessageList report={report} />}
    </>
  );
});
