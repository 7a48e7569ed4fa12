import type { ReactNode } from "react";
import { ShareBars } from "@/components/charts/share-bars";
import { activeHref } from "@/components/population/links";
import { groupColor } from "@/components/state/group-color";
import { Panel } from "@/components/ui/panel";
import { plural } from "@/lib/format";
import { humanize } from "@/lib/labels";
import { countsBy, shownGroups } from "@/lib/population/figures";
import type { Grouping } from "@/lib/population/groups";
import type { PopulationReport } from "@/lib/population/report";

const TEXTS: Record<Grouping, { title: string; summary: string }> = {
  mood: { title: "Mood", summary: "The companion's present mood toward each player." },
  pattern: {
    title: "Engagement",
    summary: "Each player's dominant way of playing. These are not clinical labels.",
  },
  timing: { title: "Reply timing", summary: "The companion's likeliest pace of reply." },
  vice: { title: "Vices", summary: "Each player's strongest preference." },
  emotion: { title: "Player emotion", summary: "What the game thinks each player most likely feels." },
};

const DEFINITION =
  "The bars count players. The tick is the average probability: the average of the share that each player's state gives to that name, which keeps the uncertainty that a count throws away. Tied means that no one weight is largest; missing, that the section is absent or damaged.";

export function GroupPanel({ report, by }: { report: PopulationReport; by: Grouping }): ReactNode {
  const counts = countsBy(report, by);
  const belief = report.beliefs[by];
  const { title, summary } = TEXTS[by];
  return (
    <Panel title={title} explore={{ measure: "players", by }} summary={summary} definition={DEFINITION}>
      <ShareBars
        label={title}
        countLabel="Players"
        targetLabel="average probability"
        tickLabel="tick at"
        rows={shownGroups(report, by).map((group) => ({
          label: humanize(group),
          count: counts[group],
          share: counts[group] / report.players,
          target: belief.mean?.[group],
          color: groupColor(by, group),
          href: activeHref(report, { [by]: group }),
        }))}
      />
      <p className="mt-auto text-muted text-xs">
        {belief.mean
          ? `Bars count players. The tick is the average probability that their states give to each, over ${plural(belief.players, "player")}.`
          : "No state holds these weights yet."}
      </p>
    </Panel>
  );
}
