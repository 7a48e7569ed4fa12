import type { ReactNode } from "react";
import { BRIEF_COLUMNS } from "@/components/players/brief-columns";
import { Panel } from "@/components/ui/panel";
import { Table } from "@/components/ui/table";
import { formatPoints } from "@/lib/format";
import type { PlayerReport } from "@/lib/players/report";

const DEFINITIONS = {
  divergence:
    "Those on whom the scorers disagree in the same way. The distance is how far their bias lies from this player's, in points, over the four metrics. A point or two means that this player is one of a kind that the scorer misreads; a long way means a one-off.",
  state:
    "This player has too few messages to show how the scorers disagree, so these are the nearest states: by Euclidean distance over the posterior means, all weights and beliefs, stress and tension, each on a scale of 0 to 1.",
};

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
      summary={
        similar.mae !== null &&
        `${similar.by === "state" ? "Their states are alike." : "They diverge alike."} ${gaps}`
      }
      definition={DEFINITIONS[similar.by]}
      empty={similar.players.length === 0 && "No other state has the values needed to compare with this one."}
      flush
    >
      <Table
        label="Similar players"
        rows={similar.players}
        columns={[
          id,
          {
            header: "Distance",
            format: similar.by === "state" ? "ratio" : "points",
            value: ({ distance }) => distance,
          },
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
