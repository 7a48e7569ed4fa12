import type { ReactNode } from "react";
import { PathsChart } from "@/components/players/paths-chart";
import { StatePictures } from "@/components/state/state-pictures";
import { Panel, PanelGrid } from "@/components/ui/panel";
import { formatPoints, formatSigned } from "@/lib/format";
import { METRICS, type Metric, STATE_METRICS } from "@/lib/game";
import { METRIC_LABELS } from "@/lib/labels";
import { divergenceOf } from "@/lib/players/divergence";
import { pathsOf } from "@/lib/players/paths";
import { recordOf } from "@/lib/records";
import type { ReviewCase } from "@/lib/reviews/case";
import { type Evidence, thaw } from "@/lib/reviews/evidence";
import { readState } from "@/lib/state/read-state";
import { valueOrNull } from "@/lib/state/reading";

type Props = { item: ReviewCase; evidence: Evidence };

function CaseState({
  item,
  evidence,
  deterministic,
}: Props & { deterministic: (metric: Metric) => number | null }): ReactNode {
  if (!evidence.hasState)
    return <p className="text-muted">The player had no state when the case was queued.</p>;
  const state = readState(evidence.state);
  const chapter = valueOrNull(state.chapter);
  // Scores from this chapter would not compare with the posteriors of a later one.
  const hasMovedOn = chapter !== null && chapter !== item.chapter;
  return (
    <>
      <p className="pt-2 text-muted">
        <span className="font-semibold text-ink">The state when the case was queued.</span>{" "}
        {hasMovedOn && `By then the player was in chapter ${chapter}.`}
      </p>
      <StatePictures
        state={state}
        deterministic={recordOf(STATE_METRICS, (metric) => (hasMovedOn ? null : deterministic(metric)))}
      />
    </>
  );
}

export function CaseEvidence({ item, evidence }: Props): ReactNode {
  const history = thaw(evidence.messages, item.chapter);
  const [paths, divergence] = [pathsOf(history).metrics, divergenceOf(history)];
  return (
    <>
      <PanelGrid>
        {[item.metric, ...METRICS.filter((metric) => metric !== item.metric)].map((metric, place) => (
          <Panel
            key={metric}
            title={`${METRIC_LABELS[metric]} over time`}
            summary={`Bias ${formatSigned(divergence[metric].bias)}, mean gap ${formatPoints(divergence[metric].mae)}`}
            empty={divergence[metric].pairs === 0 && "No message has both scores."}
            wide={place === 0}
          >
            <PathsChart metric={metric} path={paths[metric]} markers={[]} height={place === 0 ? 240 : 120} />
          </Panel>
        ))}
      </PanelGrid>
      <CaseState
        item={item}
        evidence={evidence}
        deterministic={(metric): number | null => divergence[metric].latestDeterministic}
      />
    </>
  );
}
