import type { ReactNode } from "react";
import { TimeChart } from "@/components/charts/time-chart";
import { Panel } from "@/components/ui/panel";
import { type Column, Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import type { BackTest, Episode } from "@/lib/alerts/back-test";
import { evidenceHref } from "@/lib/alerts/rule";
import { TONE_COLORS } from "@/lib/colors";
import { formatTick } from "@/lib/format";
import { formatDuration } from "@/lib/time/format";

const MOST_LISTED = 50;

const iso = (at: number | null): string | null => (at === null ? null : new Date(at).toISOString());

export function BackTestPanels({ test }: { test: BackTest }): ReactNode {
  const { query, format, every, checks, episodes } = test;
  if (!checks) return null;
  const columns: Column<Episode>[] = [
    {
      header: "Fired",
      value: ({ fired }) => iso(fired.end),
      cell: ({ fired }) => <Time at={new Date(fired.end)} />,
      href: ({ fired }) => evidenceHref(query, fired),
    },
    {
      header: "Recovered",
      value: ({ recoveredAt }) => iso(recoveredAt),
      cell: ({ fired, recoveredAt }) =>
        recoveredAt === null ? "Not by the last check" : `After ${formatDuration(recoveredAt - fired.end)}`,
    },
    { header: "Figure", value: ({ fired }) => fired.detail },
  ];
  return (
    <>
      <Panel
        title="Over the retained log"
        summary={`Checked at the end of each ${every}. The saved rule is checked every 30 seconds, so it can also fire in between.`}
        definition="Each point is the measure over the rule's window, with its 95% interval. A gap is a window with too small a sample. Filters on players take their present state."
        empty={checks.every(({ value }) => value === null) && "No past window holds enough data."}
      >
        <TimeChart
          label="The rule's figure over time"
          format={format}
          drag="zoom"
          points={checks.map((check) => ({ start: check.end, href: evidenceHref(query, check) }))}
          series={[
            {
              label: "Figure",
              color: TONE_COLORS.accent,
              values: checks.map(({ value }) => value),
              band: checks.map(({ interval }) => interval),
            },
          ]}
          limits={
            query.limit === undefined
              ? []
              : [{ value: query.limit, label: `Limit ${formatTick(format, query.limit)}` }]
          }
        />
      </Panel>
      {episodes.length > 0 && (
        <Panel
          title="When it would have fired"
          summary={episodes.length > MOST_LISTED && `The last ${MOST_LISTED} times.`}
          flush
        >
          <Table label="When it would have fired" columns={columns} rows={episodes.slice(-MOST_LISTED)} />
        </Panel>
      )}
    </>
  );
}
