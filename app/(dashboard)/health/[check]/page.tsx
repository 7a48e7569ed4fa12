import type { Metadata } from "next";
import { z } from "zod";
import { guardPage } from "@/app/_guards/page";
import { affectedColumns } from "@/components/health/affected-columns";
import { explainErrors, type PageInput } from "@/components/ui/explain-errors";
import { PageHeader } from "@/components/ui/page-header";
import { Pagination } from "@/components/ui/pagination";
import { Panel } from "@/components/ui/panel";
import { Table } from "@/components/ui/table";
import { formatCount } from "@/lib/format";
import { affectedHref, MOST_AFFECTED, SCANNED_LISTS } from "@/lib/health/affected";
import { ordinal } from "@/lib/input-fields";
import { parseInput } from "@/lib/parse-input";
import { viewHref } from "@/lib/view";
import { affectedBy } from "@/server/health/affected";

export const metadata: Metadata = { title: "Data health" };

const PAGE_SIZE = 50;

export default explainErrors(async ({ params, searchParams }: PageInput<{ check: string }>) => {
  const { context } = await guardPage("viewer");
  const { page = 1 } = parseInput(z.object({ page: ordinal.optional() }), await searchParams);
  const { check, rows } = await affectedBy(context, (await params).check);
  const title = SCANNED_LISTS[check];
  const count = `${formatCount(rows.length)}${rows.length === MOST_AFFECTED ? " or more, which is the most that are listed" : ""}`;
  return (
    <>
      <PageHeader
        back={{ href: "/health", label: "Data health" }}
        title={title}
        answer={`${title}: ${count}, in the whole log.`}
      />
      <Panel
        title={check === "coverage" ? "The most missing first" : "Newest first"}
        csvHref={`/api/v1/health/${check}/csv`}
        empty={rows.length === 0 && "There are none."}
        flush
      >
        <Table
          label={title}
          columns={affectedColumns(check)}
          rows={rows.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE)}
          csv={false}
        />
        <Pagination
          page={page}
          pageSize={PAGE_SIZE}
          total={rows.length}
          href={(to) => viewHref(affectedHref(check), { page: to })}
        />
      </Panel>
    </>
  );
});
