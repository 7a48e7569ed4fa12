import { greatest } from "d3-array";
import type { ReactNode } from "react";
import { HeatTable } from "@/components/charts/heat-table";
import { countedHref } from "@/components/journeys/groups";
import { Panel } from "@/components/ui/panel";
import { Table } from "@/components/ui/table";
import { ABSENT, formatInterval, plural } from "@/lib/format";
import { formatDays } from "@/lib/journeys/answer";
import type { FlowName, JourneysReport } from "@/lib/journeys/report";
import { humanize } from "@/lib/labels";
import { GROUPING_LABELS, GROUPS } from "@/lib/population/groups";

const CHANGES =
  "Each row shows where the changes away from it led. The game keeps no history, so Shadowboard records a change when it sees one, every few seconds. It misses those made while it is not running. This covers all players in the filters, whatever the split.";

const TIME =
  "Time counts from a recorded change up to the next, or to the player's last message, and includes the hours between sessions. The mean stay is all the time spent, over the times that players left.";

const NOTHING = "Nothing was recorded in this range. The history starts when Shadowboard is attached.";

export function FlowPanels({ report, field }: { report: JourneysReport; field: FlowName }): ReactNode {
  const { changes, time } = report.flows[field];
  const label = GROUPING_LABELS[field];
  const values = GROUPS[field].filter((value) =>
    changes.some(({ from, to }) => from === value || to === value),
  );
  const commonest = greatest(changes, (change) => change.changes);
  return (
    <>
      <Panel
        title={`${label} flow`}
        definition={CHANGES}
        explore={{ measure: "messages", by: field === "mood" ? "moodThen" : field }}
        summary={
          commonest &&
          `The commonest change is from ${commonest.from} to ${commonest.to}, ${plural(commonest.changes, "time")}.`
        }
        empty={changes.length === 0 && NOTHING}
      >
        <HeatTable
          label={`${label} flow`}
          format="share"
          scale="sequential"
          corner="From \ to"
          columns={values.map(humanize)}
          rows={values
            .filter((value) => changes.some(({ from }) => from === value))
            .map((from) => ({
              label: humanize(from),
              cells: values.map((to) => {
                const change = changes.find((each) => each.from === from && each.to === to);
                if (!change) return { value: null };
                const { interval, value, reason } = change.share;
                return {
                  value,
                  href: countedHref(report, undefined, { moved: `${field}.${from}.${to}` }),
                  note: `${plural(change.changes, "change")} by ${plural(change.players, "player")}; 95% interval ${reason ?? formatInterval(interval, "share")}`,
                };
              }),
            }))}
        />
      </Panel>
      <Panel
        title={`Time in each ${field === "mood" ? "mood" : "engagement pattern"}`}
        definition={TIME}
        empty={time.length === 0 && NOTHING}
        flush
      >
        <Table
          label={`Time by ${label.toLowerCase()}`}
          rows={time}
          columns={[
            { header: label, value: ({ value }) => humanize(value) },
            { header: "Players", format: "count", value: ({ players }) => players },
            { header: "Share of time", format: "share", value: ({ share }) => share.value },
            {
              header: "95% interval",
              align: "right",
              value: ({ share }) => formatInterval(share.interval, "share"),
            },
            {
              header: "Mean stay",
              format: "number",
              value: ({ meanDays }) => meanDays.value,
              cell: ({ meanDays: { value } }) => (value === null ? ABSENT : formatDays(value)),
            },
          ]}
        />
      </Panel>
    </>
  );
}
