import type { ReactNode } from "react";
import { messageHref } from "@/components/players/message-href";
import { PathsChart } from "@/components/players/paths-chart";
import { Link } from "@/components/ui/link";
import { Panel } from "@/components/ui/panel";
import { Time } from "@/components/ui/time";
import { formatPoints, formatSigned, plural } from "@/lib/format";
import type { Metric } from "@/lib/game";
import { METRIC_LABELS } from "@/lib/labels";
import { playerHref } from "@/lib/players/href";
import type { PlayerReport } from "@/lib/players/report";
import type { TimeMarker } from "@/lib/time/marker";

const DEFINITION =
  "Drag to zoom, and click to pick a message. The marks on top are changes of chapter and cohort, and the message picked. The strip below is the mood that was last recorded before each message. A long history is thinned, and every stretch keeps its highest and lowest scores and its widest gap.";

function markersOf({ markers, chosen, worst }: PlayerReport): TimeMarker[] {
  const picked = chosen ?? worst;
  const label = chosen ? "Picked message" : "Worst message";
  return picked ? [...markers, { at: Date.parse(picked.at), label, kind: "event" }] : markers;
}

function MarkerList({ markers }: { markers: TimeMarker[] }): ReactNode {
  return (
    <ul aria-label="Marks on the chart" className="flex flex-wrap gap-x-4 gap-y-1 text-xs">
      {markers
        .toSorted((a, b) => a.at - b.at)
        .map(({ at, label }) => (
          <li key={`${at} ${label}`}>
            {label}{" "}
            <span className="text-muted">
              <Time at={at} />
            </span>
          </li>
        ))}
    </ul>
  );
}

export function PathsPanel({ report, metric }: { report: PlayerReport; metric: Metric }): ReactNode {
  const path = report.paths.metrics[metric];
  const { bias, mae, excluded } = report.metrics[metric];
  const isMain = metric === report.metric;
  const summary = [
    bias === null
      ? "No message has both scores"
      : `Average gap ${formatPoints(mae)}, bias ${formatSigned(bias)}`,
    excluded > 0 && `${plural(excluded, "message")} left out`,
    isMain &&
      path.at.length < report.paths.messages &&
      `${plural(report.paths.messages, "message")} thinned to ${path.at.length}: drag to zoom`,
  ];
  const nothingInZoom = (
    <Link href={playerHref(report.id)} className="link">
      No message in this stretch. Show them all.
    </Link>
  );
  return (
    <Panel
      title={`${METRIC_LABELS[metric]} over time`}
      summary={summary.filter(Boolean).join(" · ")}
      definition={isMain && DEFINITION}
      empty={path.at.length === 0 && nothingInZoom}
      wide={isMain}
    >
      <PathsChart
        {...{ metric, path }}
        markers={markersOf(report)}
        moods={isMain ? report.moodsThen : undefined}
        height={isMain ? 280 : 150}
        messageHref={messageHref(report)}
      />
      {isMain && <MarkerList markers={markersOf(report)} />}
    </Panel>
  );
}
