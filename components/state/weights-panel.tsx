import type { ReactNode } from "react";
import { ShareBars } from "@/components/charts/share-bars";
import { groupColor } from "@/components/state/group-color";
import { whyMissing } from "@/components/state/reading-text";
import { Panel } from "@/components/ui/panel";
import { humanize } from "@/lib/labels";
import { GROUPS, type Grouping } from "@/lib/population/groups";
import { WEIGHTS_OF } from "@/lib/population/summarise-state";
import { shareInterval } from "@/lib/state/credible";
import type { StateReading } from "@/lib/state/read-state";
import { valueOrNull } from "@/lib/state/reading";
import { totalOf } from "@/lib/state/weights";

type Props = { state: StateReading; by: Grouping; title: string; summary: ReactNode; children?: ReactNode };

/** These are probabilities, with no weight of evidence from which to tell their uncertainty. */
const WITHOUT_INTERVAL: Grouping[] = ["mood", "emotion"];

export function WeightsPanel({ state, by, title, summary, children }: Props): ReactNode {
  const reading = state[WEIGHTS_OF[by]];
  const weights = valueOrNull(reading) ?? [];
  const total = totalOf(weights);
  const rows = GROUPS[by].slice(0, weights.length).map((group, index) => ({
    label: humanize(group),
    color: groupColor(by, group),
    share: (weights[index] as number) / total,
    interval: WITHOUT_INTERVAL.includes(by) ? null : shareInterval(weights[index] as number, total),
  }));
  return (
    <Panel title={title} summary={summary}>
      {rows.length > 0 ? (
        <ShareBars label={title} rows={rows} />
      ) : (
        <p className="m-auto py-6 text-muted">{whyMissing(reading)}</p>
      )}
      {children}
    </Panel>
  );
}
