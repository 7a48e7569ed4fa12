import type { ReactNode } from "react";
import { Sparkline } from "@/components/charts/sparkline";
import { TimeChart } from "@/components/charts/time-chart";
import { CodeBlock } from "@/components/ui/code-block";
import { Link } from "@/components/ui/link";
import { Panel } from "@/components/ui/panel";
import { type Column, Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { TONE_COLORS } from "@/lib/colors";
import { ABSENT, formatAs, formatCount, plural } from "@/lib/format";
import { signalMeasure } from "@/lib/signals/measure";
import type { SignalSummary, SignalsReport } from "@/lib/signals/report";
import { MAX_BATCH_ROWS } from "@/lib/signals/signal";
import { viewHref } from "@/lib/view";

export function SignalList({ report: { signals, filters } }: { report: SignalsReport }): ReactNode {
  const columns: Column<SignalSummary>[] = [
    {
      header: "Signal",
      value: ({ name }) => name,
      href: ({ name }) => viewHref("/signals", filters, { signal: name }),
    },
    {
      header: "Mean",
      value: ({ mean }) => mean,
      cell: ({ format, mean }) => formatAs(format, mean),
      align: "right",
    },
    {
      header: "By day",
      cell: ({ name, daily }) => (
        <div className="w-32">
          <Sparkline label={`${name} by day`} values={daily} height={24} />
        </div>
      ),
    },
    { header: "Values", value: ({ values }) => values, format: "count" },
    {
      header: "Players",
      value: ({ players }) => players,
      cell: ({ players, values }) => (players === 0 && values > 0 ? "Whole game" : formatCount(players)),
      align: "right",
    },
    {
      header: "Newest",
      value: ({ newestAt }) => newestAt,
      cell: ({ newestAt }) => (newestAt ? <Time at={newestAt} /> : ABSENT),
    },
    {
      header: "Feeds",
      value: ({ gate }) => (gate ? `Gate ${gate}` : null),
      href: ({ gate }) => (gate ? `/gates/${gate}` : undefined),
    },
  ];
  return (
    <Panel title="All signals" flush>
      <Table label="Signals" columns={columns} rows={signals} rowKey={({ name }): string => name} />
    </Panel>
  );
}

export function SignalChart({
  name,
  trend,
  actions,
}: NonNullable<SignalsReport["chosen"]> & { actions: ReactNode }): ReactNode {
  const { label, definition, format } = signalMeasure(name);
  const series = {
    label: name,
    color: TONE_COLORS.accent,
    values: trend.map(({ value }) => value),
    band: trend.map(({ interval }) => interval),
  };
  return (
    <Panel
      title={label}
      definition={`${definition} Values for players have a 95% interval, as a band.`}
      actions={actions}
      empty={trend.every(({ values }) => values === 0) && "It has no value in this view."}
    >
      <TimeChart
        label={label}
        format={format}
        yLabel="Mean"
        points={trend.map(({ start, end, partial, values }) => ({
          start,
          end,
          partial,
          note: plural(values, "value"),
        }))}
        series={[series]}
      />
    </Panel>
  );
}

export function SendingPanel({ origin }: { origin: string }): ReactNode {
  const code = `curl ${origin}/api/v1/signals -H "Authorization: Bearer $TOKEN" \\
  -d '[{"name": "keep_chatting", "value": 0.74, "at": "2026-03-08T14:30:00Z"}]'`;
  return (
    <Panel
      title="Sending signals"
      summary="For what the game's three tables do not hold: token cost, safety interventions, survey answers."
    >
      <p>
        Post up to {formatCount(MAX_BATCH_ROWS)} rows at a time with a token whose role is Signals, or{" "}
        <Link href="/import" className="link">
          import a file
        </Link>
        . Each row has a name, a value and a time, and a user_id if it is about one player. A signal named
        like a gate’s entered criterion feeds it.
      </p>
      <CodeBlock label="Example request" code={code} />
    </Panel>
  );
}
