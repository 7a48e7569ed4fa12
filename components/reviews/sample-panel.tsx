import type { ReactNode } from "react";
import { IntervalPlot, type IntervalRow } from "@/components/charts/interval-plot";
import { Panel } from "@/components/ui/panel";
import { SCORER_COLORS, TONE_COLORS } from "@/lib/colors";
import { formatNumber, plural } from "@/lib/format";
import { chapterLabel, METRIC_LABELS } from "@/lib/labels";
import type { Preference, Preferences } from "@/lib/reviews/preference";
import { countedHref, type QueueView } from "@/lib/reviews/queue";
import type { SampleName } from "@/lib/reviews/samples";
import { LEANING_LABELS, SAMPLE_LABELS } from "@/lib/reviews/wording";

const ABOUT: Record<SampleName, string> = {
  random: "Any player in any chapter, so it speaks for the game as a whole.",
  extreme: "Threshold disagreements and the largest divergences only.",
};

const DEFINITION = `A case leans to the Bayesian scorer when its score is above 2, and to the deterministic one below 2. The figure is
  the Bayesian scorer's share of the cases that lean, with a 95% interval, and each player counts once. A scorer is
  favoured when the whole interval is on its side of 50%. Among many rows, one may get there by chance.`;

export function SamplePanel({
  sample,
  preferences,
}: {
  sample: SampleName;
  preferences: Preferences;
}): ReactNode {
  const rowOf = (
    label: string,
    { cases, bayesianShare, favoured }: Preference,
    group: QueueView,
  ): IntervalRow => ({
    label,
    estimate: bayesianShare,
    color: favoured ? SCORER_COLORS[favoured] : TONE_COLORS.neutral,
    note: [plural(cases, "case"), favoured && `${LEANING_LABELS[favoured]} favoured`]
      .filter(Boolean)
      .join(" · "),
    href: countedHref(sample, group),
  });
  const { cases, meanScore, byChapter, byMetric } = preferences;
  return (
    <Panel
      title={SAMPLE_LABELS[sample]}
      summary={`${ABOUT[sample]}${cases > 0 ? ` Mean score ${formatNumber(meanScore)}.` : ""}`}
      definition={DEFINITION}
      empty={cases === 0 && "No rated case counts here yet."}
    >
      <IntervalPlot
        label={`Preference: ${SAMPLE_LABELS[sample]}`}
        format="share"
        domain={[0, 1]}
        limit={{ value: 0.5, label: "an even split" }}
        axisLabel="Share that goes to the Bayesian scorer"
        rows={[
          rowOf("All", preferences, {}),
          ...byChapter.map((row) =>
            rowOf(`Chapter ${chapterLabel(row.chapter)}`, row, { chapter: row.chapter }),
          ),
          ...byMetric.map((row) => rowOf(METRIC_LABELS[row.metric], row, { metric: row.metric })),
        ]}
      />
    </Panel>
  );
}
