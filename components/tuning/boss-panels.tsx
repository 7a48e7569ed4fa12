import { sum } from "d3-array";
import type { ReactNode } from "react";
import { Panel } from "@/components/ui/panel";
import { PlayerLink } from "@/components/ui/player-link";
import { ScrollArea } from "@/components/ui/scroll-area";
import { type Column, Table } from "@/components/ui/table";
import { formatCount, plural } from "@/lib/format";
import { humanize } from "@/lib/labels";
import { playerHref } from "@/lib/players/href";
import type { ChangedBoss } from "@/lib/tuning/comparison";
import type { ScenarioReport } from "@/lib/tuning/report";
import { CASE_LABELS, describeCases, PENDING_DAYS, type ThresholdCase } from "@/lib/tuning/threshold-cases";

type Props = { report: ScenarioReport };

function BossTable<Row extends { userId: string; chapter: number }>(props: {
  label: string;
  rows: Row[];
  columns: Column<Row>[];
}): ReactNode {
  const columns: Column<Row>[] = [
    {
      header: "Player",
      value: ({ userId }) => userId,
      cell: ({ userId }) => <PlayerLink id={userId} href={playerHref(userId)} />,
    },
    { header: "Chapter", format: "count", value: ({ chapter }) => chapter },
    ...props.columns,
  ];
  return (
    <ScrollArea label={`${props.label}, scrolling`} className="max-h-80 print:max-h-none">
      <Table {...props} columns={columns} />
    </ScrollArea>
  );
}

export function CasesPanel({ report: { thresholds, after, summary } }: Props): ReactNode {
  const { counts, cases } = thresholds;
  const sentences = (["premature", "missed"] as const)
    .filter((outcome) => after[outcome] > 0)
    .map((outcome) => `Of ${formatCount(after[outcome])} ${outcome}, ${describeCases(counts, outcome)}.`);
  if (cases.length < sum(counts, (count) => count.cases))
    sentences.push(`The ${cases.length} furthest are listed.`);
  return (
    <Panel
      id="cases"
      title={`Premature and missed thresholds${summary.length > 0 ? " under this scenario" : ""}`}
      summary={sentences.join(" ")}
      definition={`The distance is how far the other scorer's peak fell short of its threshold. A near miss is within 1 point. Any other case is pending if the player's last message was in that chapter, within ${PENDING_DAYS} days of the view's end, and settled if not.`}
      empty={cases.length === 0 && "The scorers agree on every boss."}
      flush
    >
      <BossTable<ThresholdCase>
        label="Premature and missed thresholds"
        rows={cases}
        columns={[
          { header: "Threshold", value: ({ outcome }) => humanize(outcome) },
          { header: "Case", value: ({ kind }) => CASE_LABELS[kind] },
          { header: "Distance", format: "number", value: ({ distance }) => distance },
        ]}
      />
    </Panel>
  );
}

const OUTCOMES = { premature: "Premature", missed: "Missed", both: "Both reach", neither: "Neither" };

export function ChangedPanel({ report: { changed } }: Props): ReactNode {
  const { total, bosses } = changed;
  const listed =
    total > bosses.length ? ` The first ${bosses.length} are listed, those that go wrong on top.` : "";
  return (
    <Panel
      title="Players whose boss would come differently"
      summary={total > 0 && `The scenario gives or takes ${plural(total, "boss", "bosses")}.${listed}`}
      definition="A player's chapter is listed if the scenario changes whether the Bayesian scorer reaches its boss. A peak is the highest composite in that chapter up to the view's end, held for as many messages as the scenario asks."
      empty={total === 0 && "Every player would meet the same bosses."}
      wide
      flush
    >
      <BossTable<ChangedBoss>
        label="Players whose boss would come differently"
        rows={bosses}
        columns={[
          { header: "Before", value: ({ before }) => OUTCOMES[before] },
          { header: "After", value: ({ after }) => OUTCOMES[after] },
          { header: "Peak before", format: "number", value: ({ peakBefore }) => peakBefore },
          { header: "Peak after", format: "number", value: ({ peakAfter }) => peakAfter },
          {
            header: "Deterministic peak",
            format: "number",
            value: ({ deterministicPeak }) => deterministicPeak,
          },
        ]}
      />
    </Panel>
  );
}
