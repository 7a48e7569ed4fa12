import type { ReactNode } from "react";
import { BRIEF_COLUMNS, PlayerCell } from "@/components/players/brief-columns";
import { Badge } from "@/components/ui/badge";
import type { Column } from "@/components/ui/table";
import { ABSENT } from "@/lib/format";
import { playerHref } from "@/lib/players/href";
import type { ListedPlayer, PlayersReport } from "@/lib/players/list";
import { formatDate } from "@/lib/time/format";

/** One badge for each kind, so that rows keep their height. */
function Disagreements({ premature, missed }: ListedPlayer): ReactNode {
  return (
    <span className="flex flex-wrap gap-1">
      {premature.length > 0 && <Badge tone="bad">Premature in {premature.join(", ")}</Badge>}
      {missed.length > 0 && <Badge>Missed in {missed.join(", ")}</Badge>}
    </span>
  );
}

function disagreements({ premature, missed }: ListedPlayer): string[] {
  return [
    ...premature.map((chapter) => `Premature in ${chapter}`),
    ...missed.map((chapter) => `Missed in ${chapter}`),
  ];
}

export function listColumns({ filters: { metric }, period }: PlayersReport): Column<ListedPlayer>[] {
  const { id, ...state } = BRIEF_COLUMNS;
  return [
    {
      ...id,
      cell: (player) => <PlayerCell player={player} href={playerHref(player.id, { metric })} />,
    },
    { header: "Messages compared", sort: "pairs", width: 9, format: "count", value: ({ pairs }) => pairs },
    { header: "Average gap", sort: "mae", format: "points", value: ({ mae }) => mae },
    {
      header: "Threshold",
      sort: "threshold",
      width: 20,
      value: (player) => disagreements(player).join("; "),
      cell: Disagreements,
    },
    ...Object.values(state),
    { header: "Messages", csvOnly: true, value: ({ messages }) => messages },
    {
      header: "Last message",
      sort: "last",
      width: 17,
      align: "right",
      value: ({ lastMessageAt }) => lastMessageAt,
      cell: ({ lastMessageAt }) =>
        lastMessageAt ? formatDate(Date.parse(lastMessageAt), period.timeZone) : ABSENT,
    },
  ];
}
