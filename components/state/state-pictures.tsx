import type { ReactNode } from "react";
import { LevelsPanel } from "@/components/state/levels-panel";
import { PosteriorPanel } from "@/components/state/posterior-panel";
import { readingText } from "@/components/state/reading-text";
import { SurprisesPanel, ValencesPanel } from "@/components/state/recent-panels";
import { WeightsPanel } from "@/components/state/weights-panel";
import { Facts } from "@/components/ui/facts";
import { PanelGrid } from "@/components/ui/panel";
import { formatCount } from "@/lib/format";
import { STATE_METRICS, type StateMetric } from "@/lib/game";
import { humanize } from "@/lib/labels";
import type { StateReading } from "@/lib/state/read-state";

type Props = {
  state: StateReading;
  /** The latest deterministic scores. */
  deterministic: Record<StateMetric, number | null>;
  /** One more panel, which completes the last row. */
  children?: ReactNode;
};

const INTERVALS = "Shares, with their 95% credible intervals.";
const MAX_TEXT = 200;

const clipped = (text: string): string => (text.length > MAX_TEXT ? `${text.slice(0, MAX_TEXT)}…` : text);

export function StatePictures({ state, deterministic, children }: Props): ReactNode {
  return (
    <>
      <PanelGrid columns={3}>
        {STATE_METRICS.map((metric) => (
          <PosteriorPanel
            key={metric}
            state={state}
            quantity={metric}
            deterministic={deterministic[metric]}
          />
        ))}
        <PosteriorPanel state={state} quantity="skip" />
        <LevelsPanel state={state} />
      </PanelGrid>
      <PanelGrid>
        <WeightsPanel state={state} by="mood" title="Mood" summary="The companion's mood toward this player.">
          <Facts
            facts={[
              ["Present mood", readingText(state.mood, (mood) => humanize(clipped(mood)))],
              ["Messages in it", readingText(state.messagesInMood, formatCount)],
              ["Cause", readingText(state.moodCause, (cause) => clipped(cause) || "None recorded")],
            ]}
          />
        </WeightsPanel>
        <WeightsPanel state={state} by="vice" title="Vices" summary={INTERVALS} />
        <WeightsPanel
          state={state}
          by="pattern"
          title="Engagement"
          summary={`${INTERVALS} These describe play, and are not clinical labels.`}
        />
        <WeightsPanel state={state} by="timing" title="Reply timing" summary={INTERVALS} />
        <SurprisesPanel state={state} />
        <ValencesPanel state={state} />
        <WeightsPanel
          state={state}
          by="emotion"
          title="Player emotion"
          summary="What the game thinks the player feels."
        />
        {children}
      </PanelGrid>
    </>
  );
}
