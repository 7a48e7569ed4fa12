import type { ReactNode } from "react";
import { Panel } from "@/components/ui/panel";
import { type Column, Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import type { Receipt } from "@/lib/transfer/summary";
import { TABLE_LABELS } from "@/lib/transfer/tables";

const COLUMNS: Column<Receipt>[] = [
  { header: "When", value: ({ at }) => at, cell: ({ at }) => <Time at={at} /> },
  { header: "File", value: ({ fileName }) => fileName },
  { header: "Table", value: ({ table }) => TABLE_LABELS[table] },
  { header: "Added", value: ({ outcomes }) => outcomes.added, format: "count" },
  { header: "Updated", value: ({ outcomes }) => outcomes.updated, format: "count" },
  { header: "Already stored", value: ({ outcomes }) => outcomes.unchanged, format: "count" },
  { header: "Repeated", value: ({ outcomes }) => outcomes.repeated, format: "count" },
  { header: "Differed, left out", value: ({ outcomes }) => outcomes.kept, format: "count" },
  { header: "By", value: ({ actor }) => actor },
  {
    header: "SHA-256",
    value: ({ digest }) => digest,
    cell: ({ digest }) => (
      <span title={digest} className="font-mono text-xs">
        {digest.slice(0, 12)}
      </span>
    ),
  },
];

export function Receipts({ receipts }: { receipts: Receipt[] }): ReactNode {
  return (
    <Panel title="Receipts" flush empty={receipts.length === 0 && "Nothing has been imported."}>
      <Table label="Import receipts" columns={COLUMNS} rows={receipts} rowKey={({ id }) => id} />
    </Panel>
  );
}
