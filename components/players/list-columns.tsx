import { BRIEF_COLUMNS, PlayerCell } from "@/components/players/brief-columns";
import { Badge } from "@/components/ui/badge";
import type { Column } from "@/components/ui/table";
import { ABSENT } from "@/lib/format";
import { playerHref } from "@/lib/players/href";
import type { ListedPlayer, PlayersReport } from "@/lib/players/list";
import { formatDate } from "@/lib/time/format";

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
    { header: "Pairs", sort: "pairs", format: "count", value: ({ pairs }) => pairs },
    { header: "Average gap", sort: "mae", format: "points", value: ({ mae }) => mae },
    {
      header: "Threshold",
      sort: "threshold",
      value: (player) => disagreements(player).join("; "),
      cell: (player) => (
        <span className="flex flex-wrap gap-1">
          {disagreements(player).map((text) => (
            <Badge key={text} tone={text.startsWith("Premature") ? "bad" : "neutral"}>
              {text}
            </Badge>
          ))}
        </span>
      ),
    },
    ...Object.values(state),
    { header: "Messages", csvOnly: true, value: ({ messages }) => messages },
    {
      header: "Last message",
      sort: "last",
      align: "right",
      value: ({ lastMessageAt }) => lastMessageAt,
      cell: ({ lastMessageAt }) =>
        lastMessageAt ? formatDate(Date.parse(lastMessageAt), period.timeZone) : ABSENT,
    },
  ];
}
