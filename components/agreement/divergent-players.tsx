import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { Panel } from "@/components/ui/panel";
import { PlayerLink } from "@/components/ui/player-link";
import { Table } from "@/components/ui/table";
import type { AgreementReport } from "@/lib/agreement/report";
import { messagesHref } from "@/lib/messages/selection";
import { playerHref, playersHref } from "@/lib/players/href";
import type { Filters } from "@/lib/view";

type Props = { ranking: AgreementReport["divergentPlayers"]; filters: Filters; shown: number };

export function DivergentPlayers({ ranking: { players, minimumPairs }, filters, shown }: Props): ReactNode {
  const { metric } = filters;
  const href = ({ userId }: { userId: string }): string => playerHref(userId, { metric });
  return (
    <Panel
      title="Most divergent players"
      summary={`By their average gap in ${metric ?? "the composite"}, among those with ${minimumPairs} or more messages compared.`}
      actions={
        <Link href={playersHref(filters, { minPairs: minimumPairs, sort: "mae" })} className="link">
          See all
        </Link>
      }
      empty={players.length === 0 && `No player has ${minimumPairs} pairs in this view.`}
      flush
    >
      <Table
        label="Most divergent players"
        rows={players.slice(0, shown)}
        columns={[
          {
            header: "Player",
            value: ({ userId }) => userId,
            cell: (player) => <PlayerLink id={player.userId} href={href(player)} />,
          },
          {
            header: "Messages compared",
            format: "count",
            value: ({ pairs }) => pairs,
            href: ({ userId }) => messagesHref(filters, { show: "pairs", player: userId }),
          },
          { header: "Average gap", format: "points", value: ({ mae }) => mae },
        ]}
      />
    </Panel>
  );
}
