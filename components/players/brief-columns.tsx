import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { PlayerLink } from "@/components/ui/player-link";
import { Swatch } from "@/components/ui/swatch";
import type { Column } from "@/components/ui/table";
import { moodColor } from "@/lib/colors";
import { ABSENT } from "@/lib/format";
import { humanize } from "@/lib/labels";
import type { PlayerBrief } from "@/lib/players/list";

export function PlayerCell({
  player: { id, state },
  href,
}: {
  player: PlayerBrief;
  href?: string;
}): ReactNode {
  return (
    <span className="flex flex-wrap items-center gap-x-2">
      <PlayerLink id={id} href={href} />
      {!state && <Badge>No state</Badge>}
      {state?.damaged && <Badge tone="warn">Damaged</Badge>}
      {state?.archived && <Badge>Archived</Badge>}
    </span>
  );
}

function Mood({ state }: PlayerBrief): ReactNode {
  if (!state || state.mood === "missing") return ABSENT;
  return (
    <span className="flex items-center gap-1.5">
      <Swatch color={moodColor(state.mood)} />
      {humanize(state.mood)}
    </span>
  );
}

/** The columns that every table of players draws from. */
export const BRIEF_COLUMNS = {
  id: {
    header: "Player",
    sort: "id",
    value: ({ id }): string => id,
    cell: (player): ReactNode => <PlayerCell player={player} />,
  },
  chapter: {
    header: "Chapter",
    sort: "chapter",
    format: "count",
    value: ({ state }): number | null => state?.chapter ?? null,
  },
  cohort: { header: "Cohort", sort: "cohort", width: 20, value: ({ cohort }): string => cohort },
  mood: {
    header: "Mood",
    sort: "mood",
    width: 20,
    value: ({ state }): string | undefined => state?.mood,
    cell: Mood,
  },
  pattern: {
    header: "Engagement",
    sort: "pattern",
    width: 15,
    value: ({ state }): string | undefined => state?.pattern,
    cell: ({ state }): string => (!state || state.pattern === "missing" ? ABSENT : humanize(state.pattern)),
  },
  composite: {
    header: "Composite",
    sort: "composite",
    format: "points",
    value: ({ state }): number | null => state?.composite ?? null,
  },
  tension: {
    header: "Tension",
    sort: "tension",
    format: "number",
    value: ({ state }): number | null => state?.tension ?? null,
  },
  negative: {
    header: "Negative messages",
    sort: "negative",
    format: "share",
    value: ({ state }): number | null => state?.negativeShare ?? null,
  },
} satisfies Record<string, Column<PlayerBrief>>;
