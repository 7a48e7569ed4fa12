import type { ReactNode } from "react";
import { BarChart } from "@/components/charts/bar-chart";
import { whyMissing } from "@/components/state/reading-text";
import { Panel } from "@/components/ui/panel";
import { TONE_COLORS } from "@/lib/colors";
import { formatShare } from "@/lib/format";
import { isOverSafetyLimit, negativeShare } from "@/lib/state/derived";
import type { StateReading } from "@/lib/state/read-state";
import { type Parsed, valueOrNull } from "@/lib/state/reading";
import { SAFETY_LIMIT, SURPRISE_TIER_STARTS } from "@/lib/state/vocabulary";

function whyEmpty(list: Parsed<number[]>): string | false {
  return whyMissing(list) || (valueOrNull(list)?.length === 0 && "None has been recorded yet.");
}

const positions = (values: number[]): string[] => values.map((_, index) => String(index + 1));

export function SurprisesPanel({ state }: { state: StateReading }): ReactNode {
  const values = valueOrNull(state.surpriseHistory) ?? [];
  return (
    <Panel
      title="Recent surprises"
      summary="How unlikely the model found each message."
      empty={whyEmpty(state.surpriseHistory)}
    >
      <BarChart
        label="Recent surprises"
        categories={positions(values)}
        series={[{ label: "Surprise", color: TONE_COLORS.accent, values }]}
        limits={Object.entries(SURPRISE_TIER_STARTS).map(([tier, value]) => ({
          value,
          label: `Tier ${tier}`,
        }))}
        format="number"
        xLabel="Oldest to newest"
        yLabel="Surprise"
        height={150}
      />
    </Panel>
  );
}

export function ValencesPanel({ state }: { state: StateReading }): ReactNode {
  const values = valueOrNull(state.recentValences) ?? [];
  const side = isOverSafetyLimit(state) ? "over" : "within";
  return (
    <Panel
      title="Recent valences"
      summary={
        values.length > 0 &&
        `${formatShare(negativeShare(state))} are negative, ${side} the safety limit of ${100 * SAFETY_LIMIT}%`
      }
      empty={whyEmpty(state.recentValences)}
    >
      <BarChart
        label="Recent valences"
        categories={positions(values)}
        series={[
          {
            label: "Not negative",
            color: TONE_COLORS.accent,
            values: values.map((value) => (value < 0 ? null : value)),
          },
          {
            label: "Negative",
            color: TONE_COLORS.bad,
            values: values.map((value) => (value < 0 ? value : null)),
          },
        ]}
        stacked
        format="number"
        xLabel="Oldest to newest"
        yLabel="Valence"
        height={150}
      />
    </Panel>
  );
}
