import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { Panel } from "@/components/ui/panel";
import { type Column, Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { VerdictBadge } from "@/components/ui/verdict-badge";
import { WithdrawButton } from "@/components/ui/withdraw-button";
import type { Action } from "@/lib/action-result";
import type { Sides } from "@/lib/comparison/mix";
import { ABSENT, type FormatName, formatAs, formatChange, formatCount, formatInterval } from "@/lib/format";
import { intervalText, limitText, valueText } from "@/lib/gates/wording";
import type { Withdrawal } from "@/lib/input-fields";
import { asList } from "@/lib/phrases";
import { describeFilters } from "@/lib/query/conditions";
import type { Release, ReleaseFigures, ReleasesReport } from "@/lib/releases/report";
import { formatPeriod } from "@/lib/time/format";
import type { ScenarioFigures } from "@/lib/tuning/saved";
import { scenarioHref } from "@/lib/tuning/scenario";
import { timesOf, viewHref } from "@/lib/view";

type GateRow = {
  label: string;
  limit: string;
  value: (side: ReleaseFigures) => number | null;
  cell: (side: ReleaseFigures) => ReactNode;
};

export function GatePanel({ sides }: { sides: Sides<ReleaseFigures> }): ReactNode {
  const measured = sides.after.criteria.map(
    (criterion, index): GateRow => ({
      label: criterion.label,
      limit: limitText(criterion),
      value: ({ criteria }) => criteria[index]?.value ?? null,
      cell: ({ criteria: { [index]: own = criterion } }) => (
        <span className="flex items-center gap-2 whitespace-nowrap">
          <VerdictBadge verdict={own.verdict} />
          {valueText(own)}
          {own.interval && <span className="text-muted text-xs">{intervalText(own)}</span>}
        </span>
      ),
    }),
  );
  const count = (label: string, name: "missed" | "playerChapters"): GateRow => ({
    label,
    limit: ABSENT,
    value: (side) => side[name],
    cell: (side) => formatCount(side[name]),
  });
  const columns: Column<GateRow>[] = [
    { header: "Criterion", value: ({ label }) => label },
    { header: "Limit", value: ({ limit }) => limit },
    ...[sides.before, sides.after].map(
      (side): Column<GateRow> => ({
        header: `Release ${side.name}`,
        value: (row) => row.value(side),
        cell: (row) => row.cell(side),
      }),
    ),
  ];
  return (
    <Panel
      title="Gate 1, side by side"
      summary="Each release as it was measured, with 95% confidence intervals. Counts grow with the time that a release has had."
      flush
    >
      <Table
        label="Gate 1 by release"
        columns={columns}
        rows={[
          ...measured,
          count("Missed boss thresholds", "missed"),
          count("Player-chapters played", "playerChapters"),
        ]}
      />
    </Panel>
  );
}

const PREDICTED: Record<"mae" | "bias" | "pearson", [label: string, format: FormatName]> = {
  mae: ["Composite average gap", "number"],
  bias: ["Composite bias", "number"],
  pearson: ["Composite correlation", "ratio"],
};

const PREDICTION_HEADERS = [
  "Figure",
  "Predicted before",
  "Predicted after",
  "Actual before",
  "Actual after",
  "Predicted change",
  "Actual change, same mix",
];

export function PredictionPanel({
  prediction,
}: {
  prediction: NonNullable<ReleasesReport["prediction"]>;
}): ReactNode {
  const { name, scenario, predicted, checks, actual } = prediction;
  const all: ScenarioFigures[] = [predicted.before, predicted.after, actual.before, actual.after];
  const rows: { cells: string[]; asPredicted: boolean | null }[] = [
    ...checks.map(({ figure, predicted: { change }, actual: measured, asPredicted }) => {
      const [label, format] = PREDICTED[figure];
      const [expected, seen] = [change, measured.change.value].map((value) =>
        value === null ? ABSENT : formatChange(format, value),
      );
      const interval = measured.change.interval
        ? ` (${formatInterval(measured.change.interval, format)})`
        : "";
      return {
        cells: [
          label,
          ...all.map((side) => formatAs(format, side[figure])),
          `${expected}`,
          `${seen}${interval}`,
        ],
        asPredicted,
      };
    }),
    ...(["premature", "missed"] as const).map((kind) => ({
      cells: [
        `${kind === "missed" ? "Missed" : "Premature"}, of player-chapters`,
        ...all.map((side) => `${formatCount(side[kind])} of ${formatCount(side.playerChapters)}`),
      ],
      asPredicted: null,
    })),
  ];
  const columns: Column<(typeof rows)[number]>[] = [
    ...PREDICTION_HEADERS.map(
      (header, index): Column<(typeof rows)[number]> => ({
        header,
        align: index === 0 ? "left" : "right",
        value: ({ cells }) => cells[index] ?? null,
      }),
    ),
    {
      header: "Outcome",
      cell: ({ asPredicted }) =>
        asPredicted !== null && (
          <Badge tone={asPredicted ? "good" : "warn"}>{asPredicted ? "As predicted" : "Differs"}</Badge>
        ),
    },
  ];
  const conditions = describeFilters(predicted.filters);
  return (
    <Panel
      title="Predicted against actual"
      flush
      summary={
        <>
          {actual.after.name} came from the scenario{" "}
          <Link
            href={scenarioHref({ ...predicted.filters, ...timesOf(predicted.period) }, scenario)}
            className="link"
          >
            {name}
          </Link>
          , which was tried on {formatPeriod(predicted.period)}
          {conditions.length > 0 && `, on messages whose ${asList(conditions)}`}. The actual figures are those
          of {actual.before.name} and {actual.after.name}.
        </>
      }
    >
      <Table label="Predicted against actual" columns={columns} rows={rows} />
    </Panel>
  );
}

export function ReleaseList({
  releases,
  withdraw,
}: {
  releases: Release[];
  withdraw?: Action<Withdrawal, void>;
}): ReactNode {
  const columns: Column<Release>[] = [
    {
      header: "Release",
      value: ({ name }) => name,
      href: ({ name }) => viewHref("/releases", { after: name }),
    },
    { header: "Went live", value: ({ at }) => new Date(at).toJSON(), cell: ({ at }) => <Time at={at} /> },
    {
      header: "What changed",
      value: ({ description }) => description,
      cell: ({ description }) => (
        <p className="wrap-anywhere min-w-40 max-w-xl whitespace-normal">{description}</p>
      ),
    },
    { header: "Scenario", value: ({ source }) => source?.name ?? null },
    { header: "Named by", value: ({ author }) => author },
  ];
  if (withdraw)
    columns.push({
      header: "Withdraw",
      cell: ({ id, name }) => (
        <WithdrawButton
          id={id}
          what={name}
          effect="Its messages will belong to the release before it."
          action={withdraw}
        />
      ),
    });
  return (
    <Panel
      title="All releases"
      flush
      empty={
        releases.length === 0 &&
        "A release marks the moment at which a new version of the Bayesian scorer went live."
      }
    >
      <Table label="Releases" columns={columns} rows={releases} rowKey={({ id }) => id} />
    </Panel>
  );
}
