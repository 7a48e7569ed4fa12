import type { ReactNode } from "react";
import { Panel } from "@/components/ui/panel";
import { PlayerLink } from "@/components/ui/player-link";
import { type Column, Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { WithdrawButton } from "@/components/ui/withdraw-button";
import type { Action } from "@/lib/action-result";
import { describeSubject, type ExclusionsReport, type ListedExclusion } from "@/lib/exclusions/exclusion";
import type { Withdrawal } from "@/lib/input-fields";
import { timesOf, viewHref } from "@/lib/view";

export function ExclusionList({
  report,
  withdraw,
}: {
  report: ExclusionsReport;
  withdraw?: Action<Withdrawal, void>;
}): ReactNode {
  const subjectOf = ({ span, userIds }: ListedExclusion): string =>
    describeSubject({ span, players: userIds.length }, report.status.timeZone);
  const columns: Column<ListedExclusion>[] = [
    {
      header: "Left out",
      value: subjectOf,
      href: ({ span }) => (span ? viewHref("/", timesOf(span), { exclusions: "off" }) : undefined),
      cell: (row) =>
        row.span ? (
          subjectOf(row)
        ) : (
          <details>
            <summary className="cursor-pointer">{subjectOf(row)}</summary>
            <p className="flex max-w-md flex-wrap gap-x-3">
              {row.userIds.map((id) => (
                <PlayerLink key={id} id={id} />
              ))}
            </p>
          </details>
        ),
    },
    {
      header: "Reason",
      value: ({ reason }) => reason,
      cell: ({ reason }) => <p className="wrap-anywhere min-w-40 max-w-md whitespace-normal">{reason}</p>,
    },
    { header: "Messages", value: ({ messages }) => messages, format: "count" },
    { header: "Added by", value: ({ author }) => author },
    {
      header: "Added",
      value: ({ addedAt }) => new Date(addedAt).toJSON(),
      cell: ({ addedAt }) => <Time at={addedAt} />,
    },
    {
      header: "Standing",
      value: ({ withdrawnAt }) => (withdrawnAt === null ? "In force" : "Withdrawn"),
      cell: ({ id, withdrawnAt }) =>
        withdrawnAt !== null ? (
          <span className="text-muted">
            Withdrawn <Time at={withdrawnAt} />
          </span>
        ) : withdraw ? (
          <WithdrawButton
            id={id}
            what={`exclusion ${id}`}
            effect="What it leaves out will count in every figure again."
            action={withdraw}
          />
        ) : (
          "In force"
        ),
    },
  ];
  return (
    <Panel
      title="All exclusions"
      flush
      empty={report.exclusions.length === 0 && "Nobody has excluded anything."}
    >
      <Table label="Exclusions" columns={columns} rows={report.exclusions} rowKey={({ id }) => id} />
    </Panel>
  );
}
