import { guardPage } from "@/app/_guards/page";
import { AuditList } from "@/components/audit/audit-list";
import { ButtonLink } from "@/components/ui/button";
import { explainErrors, type PageInput } from "@/components/ui/explain-errors";
import { PageHeader } from "@/components/ui/page-header";
import { Pagination } from "@/components/ui/pagination";
import { Panel } from "@/components/ui/panel";
import { ParamSelect } from "@/components/ui/param-select";
import { ENTRIES_A_PAGE } from "@/lib/audit/entry";
import { parseFilters } from "@/lib/filters";
import { humanize } from "@/lib/labels";
import { viewHref } from "@/lib/view";
import { AUDIT_FIELDS, auditReport } from "@/server/audit/report";

export const metadata = { title: "Audit trail" };

export default explainErrors(async ({ searchParams }: PageInput) => {
  const { context, actor: reader } = await guardPage("viewer");
  const query = await searchParams;
  const { answer, areas, entries, total, page } = await auditReport(context, reader, query);
  const { area, actor } = parseFilters(query, AUDIT_FIELDS);
  return (
    <>
      <PageHeader title="Audit trail" answer={answer} />
      <Panel
        title={actor ? `Changes by ${actor}` : "Who changed what, and why"}
        summary="The newest comes first. Nobody can edit the trail."
        empty={total === 0 && "Rollout steps, decisions, notes and changes of settings appear here."}
        actions={
          <>
            {actor && <ButtonLink href={viewHref("/audit", { area })}>Show everyone</ButtonLink>}
            <ParamSelect
              name="area"
              label="Kind of change"
              unset="Every kind"
              options={areas.map((value) => ({ value, label: humanize(value) }))}
            />
          </>
        }
        flush
      >
        <AuditList entries={entries} />
        <Pagination
          {...{ page, total }}
          pageSize={ENTRIES_A_PAGE}
          href={(to): string => viewHref("/audit", { area, actor, page: to })}
        />
      </Panel>
    </>
  );
});
