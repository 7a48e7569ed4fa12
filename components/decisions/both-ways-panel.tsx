import type { ReactNode } from "react";
import { Panel } from "@/components/ui/panel";
import { type Column, Table } from "@/components/ui/table";
import { VerdictBadge } from "@/components/ui/verdict-badge";
import type { DecisionDocument } from "@/lib/decisions/record";
import { describeRule } from "@/lib/exclusions/exclusion";
import type { Criterion } from "@/lib/gates/report";
import { criterionName, valueText } from "@/lib/gates/wording";

export function BothWaysPanel({
  record: { report, bothWays, timeZone },
}: {
  record: DecisionDocument;
}): ReactNode {
  if (!bothWays) return null;
  const { rules, applied, ignored } = bothWays;
  const way = (header: string, { criteria }: typeof applied): Column<Criterion> => {
    const match = (row: Criterion): Criterion | undefined =>
      criteria.find((each) => criterionName(each) === criterionName(row));
    return {
      header,
      value: (row) => match(row)?.value ?? null,
      cell: (row) => (
        <span className="flex items-center gap-2">
          <VerdictBadge verdict={match(row)?.verdict ?? "undecided"} />{" "}
          {valueText(match(row) ?? { ...row, value: null })}
        </span>
      ),
    };
  };
  const columns = [
    { header: "Criterion", value: criterionName },
    way(`With the exclusions (gate: ${applied.verdict})`, applied),
    way(`With everything counted (gate: ${ignored.verdict})`, ignored),
  ];
  const signed = report.filters.exclusions ? "with everything counted" : "with the exclusions";
  return (
    <Panel
      title="With and without the exclusions"
      summary={
        <p className="wrap-anywhere">
          It was signed {signed}. They left out:{" "}
          {rules.map((rule) => describeRule(rule, timeZone)).join("; ")}.
        </p>
      }
      flush
    >
      <Table label="Both ways" columns={columns} rows={ignored.criteria} />
    </Panel>
  );
}
