import type { ReactNode } from "react";
import { CriterionRow } from "@/components/gates/criterion-row";
import { type EnterAction, EntryDialog } from "@/components/gates/entry-dialog";
import { PanelData } from "@/components/ui/panel-data";
import { type Column, csvRows } from "@/components/ui/table";
import { withDuration } from "@/lib/gates/duration";
import type { Criterion, GateReport } from "@/lib/gates/report";
import { criterionName, limitText } from "@/lib/gates/wording";

const CSV_COLUMNS: Column<Criterion>[] = [
  { header: "Criterion", value: criterionName },
  { header: "Value", value: ({ value }) => value },
  { header: "Interval low", value: ({ interval }) => interval?.[0] ?? null },
  { header: "Interval high", value: ({ interval }) => interval?.[1] ?? null },
  { header: "Limit", value: limitText },
  { header: "Verdict", value: ({ verdict }) => verdict },
  { header: "Needed", value: ({ needed }) => needed },
];

type Props = {
  report: Pick<GateReport, "criteria" | "duration">;
  /** Without it, the entered criteria can only be read. */
  enter?: EnterAction;
};

/** Each criterion against its limit, then the gate's minimum duration. It belongs in a flush panel. */
export function GateCriteria({ report, enter }: Props): ReactNode {
  const rows = withDuration(report);
  return (
    <>
      <PanelData label="Criteria" rows={csvRows(CSV_COLUMNS, rows)} />
      <ul aria-label="Criteria" className="@container">
        {rows.map((criterion) => (
          <CriterionRow
            key={criterionName(criterion)}
            criterion={criterion}
            action={
              enter && criterion.kind === "entered" && <EntryDialog criterion={criterion} enter={enter} />
            }
          />
        ))}
      </ul>
    </>
  );
}
