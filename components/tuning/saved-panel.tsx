import type { ReactNode } from "react";
import { type RemoveAction, RemoveScenario } from "@/components/tuning/saved-controls";
import { ButtonLink } from "@/components/ui/button";
import { Panel } from "@/components/ui/panel";
import { type Column, Table } from "@/components/ui/table";
import { formatAs } from "@/lib/format";
import { describeFilters } from "@/lib/query/conditions";
import { formatPeriod } from "@/lib/time/format";
import { COMPARED, type ScenarioReport } from "@/lib/tuning/report";
import { type ComparedScenario, MOST_COMPARED, type SavedScenario } from "@/lib/tuning/saved";
import { scenarioHref } from "@/lib/tuning/scenario";
import { viewHref } from "@/lib/view";

type Props = {
  report: ScenarioReport;
  saved: SavedScenario[];
  compared: ComparedScenario[];
  remove?: RemoveAction;
};

const FIGURES = [
  ["mae", "Average gap"],
  ["bias", "Bias"],
  ["pearson", "Correlation"],
  ["premature", "Premature"],
  ["missed", "Missed"],
] as const;

function SideBySide({ report, compared }: Props): ReactNode {
  const rows = [
    { name: "As logged", figures: report.before },
    ...(report.summary.length > 0 ? [{ name: "This scenario", figures: report.after }] : []),
    ...compared,
  ];
  return (
    <Panel title="Scenarios side by side" summary="Each is rescored on the messages in this view." wide flush>
      <Table<(typeof rows)[number] | ComparedScenario>
        label="Scenarios side by side"
        rows={rows}
        columns={[
          { header: "Scenario", value: ({ name }) => name },
          ...FIGURES.map(([id, header]) => ({
            header,
            format: COMPARED[id].format,
            value: ({ figures }: Pick<ComparedScenario, "figures">) => figures[id],
          })),
        ]}
      />
    </Panel>
  );
}

export function SavedPanel(props: Props): ReactNode {
  const { report, saved, compared, remove } = props;
  const ids = compared.map(({ id }) => id);
  const toggled = (id: number): string =>
    viewHref("/tuning", report.filters, {
      scenario: report.summary.length > 0 ? JSON.stringify(report.scenario) : undefined,
      against: (ids.includes(id) ? ids.filter((each) => each !== id) : [...ids, id]).join() || undefined,
    });
  const columns: Column<SavedScenario>[] = [
    {
      header: "Name",
      value: ({ name }) => name,
      href: ({ scenario }) => scenarioHref(report.filters, scenario),
    },
    ...FIGURES.filter(([id]) => id !== "bias" && id !== "pearson").map(
      ([id, header]): Column<SavedScenario> => ({
        header,
        align: "right",
        value: ({ predicted }) => predicted.after[id],
        cell: ({ predicted: { before, after } }) =>
          [before, after].map((side) => formatAs(COMPARED[id].format, side[id])).join(" → "),
      }),
    ),
    {
      header: "Measured on",
      value: ({ predicted }) =>
        [formatPeriod(predicted.period), ...describeFilters(predicted.filters)].join(", "),
    },
    { header: "Saved by", value: ({ author }) => author },
    {
      header: "Actions",
      align: "right",
      cell: ({ id, name }) => (
        <div className="flex justify-end gap-1">
          {(ids.includes(id) || ids.length < MOST_COMPARED) && (
            <ButtonLink size="sm" href={toggled(id)} scroll={false}>
              {ids.includes(id) ? "Stop comparing" : "Compare"}
              <span className="sr-only"> {name}</span>
            </ButtonLink>
          )}
          {remove && <RemoveScenario {...{ id, name }} action={remove} />}
        </div>
      ),
    },
  ];
  return (
    <>
      <Panel
        id="saved"
        title="Saved scenarios"
        summary={
          saved.length > 0 &&
          `With their figures when they were saved. Compare up to ${MOST_COMPARED} to rescore them on this view.`
        }
        empty={saved.length === 0 && "None is saved yet. Rescore a scenario, and an editor can save it."}
        wide
        flush
      >
        <Table label="Saved scenarios" rows={saved} rowKey={({ id }) => id} columns={columns} />
      </Panel>
      {compared.length > 0 && <SideBySide {...props} />}
    </>
  );
}
