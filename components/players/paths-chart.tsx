"use client";

import type { ReactNode } from "react";
import { TimeChart } from "@/components/charts/time-chart";
import type { Series } from "@/components/charts/types";
import { moodColor, SCORER_COLORS, TONE_COLORS } from "@/lib/colors";
import { BOSS_THRESHOLDS, isChapter, type Metric } from "@/lib/game";
import { humanize, METRIC_LABELS, SCORER_LABELS } from "@/lib/labels";
import type { Path } from "@/lib/players/paths";
import type { TimeMarker } from "@/lib/time/marker";

type Props = {
  metric: Metric;
  path: Path;
  markers: TimeMarker[];
  /** One for each point, for a strip under the paths. */
  moods?: (string | null)[];
  height: number;
  /** A point opens this address with its message's id added at the end. */
  messageHref: string;
};

export function PathsChart({ metric, path, messageHref, moods, ...chart }: Props): ReactNode {
  const series: Series[] = (["deterministic", "bayesian"] as const).map((scorer) => ({
    label: SCORER_LABELS[scorer],
    color: SCORER_COLORS[scorer],
    values: path[scorer],
  }));
  if (metric === "composite") {
    const values = path.chapter.map((chapter) => (isChapter(chapter) ? BOSS_THRESHOLDS[chapter] : null));
    series.push({ label: "Boss threshold", color: TONE_COLORS.neutral, kind: "step", dashed: true, values });
  }
  return (
    <TimeChart
      {...chart}
      label={`${METRIC_LABELS[metric]} by both scorers`}
      points={path.at.map((start, index) => ({
        start,
        href: `${messageHref}${path.id[index]}`,
        note: moods?.[index] ? `Mood then: ${moods[index]}` : undefined,
      }))}
      series={series}
      strip={moods?.map((mood) => (mood ? { label: humanize(mood), color: moodColor(mood) } : null))}
      format="points"
      xLabel="Messages in order"
      yLabel="Points"
      zoomParams={["since", "until"]}
    />
  );
}
