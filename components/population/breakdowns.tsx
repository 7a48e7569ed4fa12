import type { ReactNode } from "react";
import { HeatTable } from "@/components/charts/heat-table";
import { activeHref, inChapter } from "@/components/population/links";
import { Panel } from "@/components/ui/panel";
import { plural } from "@/lib/format";
import { isChapter } from "@/lib/game";
import { humanize } from "@/lib/labels";
import { shownGroups } from "@/lib/population/figures";
import type { Group } from "@/lib/population/groups";
import { GROUPING_LABELS } from "@/lib/population/groups";
import { type PopulationReport, type ShareKind, shareIn } from "@/lib/population/report";

type Props = { report: PopulationReport; by: "mood" | "pattern"; shares: ShareKind };

export function ByChapterPanel({ report, by, shares }: Props): ReactNode {
  const title = `${GROUPING_LABELS[by]} by chapter`;
  const isBelief = shares === "belief";
  const groups = shownGroups(report, by).filter(
    (group) => !isBelief || report.beliefs[by].mean?.[group] !== undefined,
  );
  return (
    <Panel
      title={title}
      explore={{ measure: "players", by: `${by},chapter` }}
      summary={isBelief ? "The average probability in each chapter." : "The share of each chapter's players."}
      empty={groups.length === 0 && "No state holds these weights yet."}
    >
      <HeatTable
        label={title}
        corner="Chapter"
        format="share"
        scale="sequential"
        columns={report.byChapter.map(({ chapter }) => (isChapter(chapter) ? String(chapter) : "Unknown"))}
        rows={groups.map((group) => ({
          label: humanize(group),
          cells: report.byChapter.map((outline) => {
            const value = shareIn(outline, by, group, shares);
            const players = isBelief ? outline.players : Math.round((value ?? 0) * outline.players);
            const href = activeHref(report, inChapter(outline.chapter), isBelief ? {} : { [by]: group });
            return { value, href, note: plural(players, "player") };
          }),
        }))}
      />
    </Panel>
  );
}

export function MoodByPatternPanel({ report }: { report: PopulationReport }): ReactNode {
  const patterns = shownGroups(report, "pattern") as Group<"pattern">[];
  return (
    <Panel
      title="Mood against engagement"
      explore={{ measure: "players", by: "mood,pattern" }}
      summary="Players, by the companion's mood and their own way of playing."
    >
      <HeatTable
        label="Mood against engagement"
        corner="Mood"
        format="count"
        scale="sequential"
        columns={patterns.map(humanize)}
        rows={(shownGroups(report, "mood") as Group<"mood">[]).map((mood) => ({
          label: humanize(mood),
          cells: patterns.map((pattern) => ({
            value: report.moodByPattern[mood][pattern],
            href: activeHref(report, { mood, pattern }),
          })),
        }))}
      />
    </Panel>
  );
}
