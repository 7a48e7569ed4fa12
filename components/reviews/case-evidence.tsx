import type { ReactNode } from "react";
import { CasePaths } from "@/components/reviews/case-paths";
import { StatePictures } from "@/components/state/state-pictures";
import { Time } from "@/components/ui/time";
import { STATE_METRICS } from "@/lib/game";
import { divergenceOf } from "@/lib/players/divergence";
import { recordOf } from "@/lib/records";
import type { ReviewCase } from "@/lib/reviews/case";
import { type Evidence, thaw } from "@/lib/reviews/evidence";
import { readState } from "@/lib/state/read-state";
import { valueOrNull } from "@/lib/state/reading";

export function CaseEvidence({ item, evidence }: { item: ReviewCase; evidence: Evidence }): ReactNode {
  const history = thaw(evidence.messages, item.chapter);
  const divergence = divergenceOf(history);
  const state = readState(evidence.state);
  const chapter = valueOrNull(state.chapter) ?? item.chapter;
  // Scores from this chapter would not compare with the posteriors of a later one.
  const deterministic = recordOf(STATE_METRICS, (metric) =>
    chapter === item.chapter ? divergence[metric].latestDeterministic : null,
  );
  return (
    <>
      <CasePaths item={item} history={history} divergence={divergence} />
      <p className="pt-2 font-semibold">
        {evidence.hasState ? "The player's state" : "The player had no state"} when the case was queued, on{" "}
        <Time at={item.queuedAt} />.{" "}
        {chapter !== item.chapter && (
          <span className="font-normal text-muted">By then they were in chapter {chapter}.</span>
        )}
      </p>
      {evidence.hasState && <StatePictures state={state} deterministic={deterministic} />}
    </>
  );
}
