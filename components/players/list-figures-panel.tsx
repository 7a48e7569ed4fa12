import type { ReactNode } from "react";
import { Panel } from "@/components/ui/panel";
import { type Column, Table } from "@/components/ui/table";
import { type FormatName, formatAs, formatInterval } from "@/lib/format";
import type { Metric } from "@/lib/game";
import { LIST_FIGURES, type ListFigure, type ListFigures } from "@/lib/players/list-figures";

const DEFINITION =
  "Messages, mean absolute error and bias cover the range, and the same kind of message on both sides. The others are of the present states. Everyone includes these players. In brackets is the 95% interval, which needs 30 players.";

export function ListFiguresPanel({ figures, metric }: { figures: ListFigures; metric: Metric }): ReactNode {
  const shown: Record<ListFigure, [string, FormatName]> = {
    messages: ["Messages per writer", "points"],
    mae: [`Average gap, ${metric}`, "points"],
    bias: [`Bias, ${metric}`, "signed"],
    composite: ["Composite now", "points"],
    highTension: ["High tension", "share"],
    overSafetyLimit: ["Over the safety limit", "share"],
  };
  const sides = { listed: "These players", everyone: "Everyone" };
  const columns = LIST_FIGURES.map((figure): Column<keyof typeof sides> => {
    const [header, format] = shown[figure];
    return {
      header,
      format,
      value: (side) => figures[figure][side].value,
      cell: (side) => {
        const { value, interval } = figures[figure][side];
        return (
          <>
            {formatAs(format, value)}
            {interval && (
              <span className="block text-muted text-xs">({formatInterval(interval, format)})</span>
            )}
          </>
        );
      },
    };
  });
  return (
    <Panel title="Against everyone" definition={DEFINITION} flush>
      <Table
        label="Against everyone"
        columns={[{ header: "Who", value: (side) => sides[side] }, ...columns]}
        rows={["listed", "everyone"] as const}
      />
    </Panel>
  );
}
