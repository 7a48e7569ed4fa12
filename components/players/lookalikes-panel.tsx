import type { ReactNode } from "react";
import { BRIEF_COLUMNS } from "@/components/players/brief-columns";
import { Panel } from "@/components/ui/panel";
import { Table } from "@/components/ui/table";
import { formatPoints } from "@/lib/format";
import type { PlayerReport } from "@/lib/players/report";

export function LookalikesPanel({
  report: { similar, metric, metrics },
}: {
  report: PlayerReport;
}): ReactNode {
  const { id, chapter, cohort, mood, pattern, composite } = BRIEF_COLUMNS;
  const gaps = `Their average ${metric} gap is ${formatPoints(similar.mae)} points, against ${formatPoints(metrics[metric].mae)} for this player and ${formatPoints(similar.everyoneMae)} for everyone.`;
  return (
    <Panel
      title="Players most like this one"
      summary={similar.mae !== null && gaps}
      definition="The nearest states, by Euclidean distance over the posterior means, all weights and beliefs, stress and tension, each on a scale of 0 to 1. If their gap is as wide as this player's, it is a pattern; if it is like everyone's, this player is a one-off."
      empty={similar.players.length === 0 && "No other state has the values needed to compare with this one."}
      flush
    >
      <Table
        label="Similar players"
        rows={similar.players}
        columns={[
          id,
          { header: "Distance", format: "ratio", value: ({ distance }) => distance },
          chapter,
          cohort,
          mood,
          pattern,
          composite,
          { header: "Messages compared", format: "count", value: ({ pairs }) => pairs },
          { header: "Average gap", format: "points", value: ({ mae }) => mae },
        ]}
      />
    </Panel>
  );
}
