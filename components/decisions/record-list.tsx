import type { ComponentProps, ReactNode } from "react";
import { RecordLine } from "@/components/decisions/record-line";
import { Pagination } from "@/components/ui/pagination";
import { Panel } from "@/components/ui/panel";
import type { DecisionRecord } from "@/lib/decisions/record";

type Props = ComponentProps<typeof Pagination> & { records: DecisionRecord[] };

export function RecordList({ records, ...paging }: Props): ReactNode {
  return (
    <Panel title="Decision records" flush empty={paging.total === 0 && "Nobody has signed this gate yet."}>
      {records.map((record) => (
        <RecordLine key={record.id} record={record} />
      ))}
      {(paging.total > paging.pageSize || paging.page > 1) && <Pagination {...paging} />}
    </Panel>
  );
}
