import type { ReactNode } from "react";
import { Panel } from "@/components/ui/panel";
import { Stat, StatRow } from "@/components/ui/stat";
import { Time } from "@/components/ui/time";
import { humanize } from "@/lib/labels";
import { lastSnapshot, type Outline, shareIn, type TrendDay } from "@/lib/population/report";
import { ENGAGEMENT_PATTERNS, MOODS } from "@/lib/state/vocabulary";

type Pair = { now: Outline; before: Outline };

function Shares({ now, before, by }: Pair & { by: "mood" | "pattern" }): ReactNode {
  return (
    <StatRow>
      {(by === "mood" ? MOODS : ENGAGEMENT_PATTERNS).map((group) => (
        <Stat
          key={group}
          label={`${humanize(group)} ${by === "mood" ? "mood" : "play"}`}
          format="share"
          value={shareIn(now, by, group, "players")}
          previous={shareIn(before, by, group, "players")}
        />
      ))}
    </StatRow>
  );
}

/** Snapshot against snapshot, so that both sides have the same window of activity. */
export function ComparisonPanel({
  trend,
  previousTrend,
}: Record<"trend" | "previousTrend", TrendDay[]>): ReactNode {
  const [now, before] = [lastSnapshot(trend), lastSnapshot(previousTrend)];
  const title = "Compared with the previous period";
  if (!now || !before)
    return (
      <Panel title={title} empty={`No snapshot was taken in ${now ? "the previous" : "this"} period.`} />
    );
  const summary = (
    <>
      Players active in the 7 days to <Time at={now.takenAt} />, against those to <Time at={before.takenAt} />
    </>
  );
  return (
    <Panel title={title} summary={summary}>
      <StatRow>
        <Stat label="Players" format="count" value={now.players} previous={before.players} />
        <Stat label="Composite" format="points" value={now.composite} previous={before.composite} />
        <Stat label="Near a boss" format="count" value={now.highTension} previous={before.highTension} />
        <Stat
          label="Over the limit"
          format="count"
          value={now.overSafetyLimit}
          previous={before.overSafetyLimit}
        />
        <Stat label="Tier 3 surprises" format="share" value={now.tier3Share} previous={before.tier3Share} />
      </StatRow>
      <Shares by="mood" {...{ now, before }} />
      <Shares by="pattern" {...{ now, before }} />
    </Panel>
  );
}
