import type { ReactNode } from "react";
import { CaseSteps, type Step } from "@/components/reviews/case-steps";
import { ReasonBadges } from "@/components/reviews/reason-badges";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { PlayerLink } from "@/components/ui/player-link";
import { Time } from "@/components/ui/time";
import { formatCount, plural } from "@/lib/format";
import type { ReviewCase } from "@/lib/reviews/case";
import { caseHref, type QueuePosition, type QueueView } from "@/lib/reviews/queue";
import { CORRECTION_LABELS, describeCase } from "@/lib/reviews/wording";
import { viewHref } from "@/lib/view";

function stepsOf({ next, left, lastRated }: QueuePosition, view: QueueView): Step[] {
  return [
    lastRated && { key: "B", label: `Back to case ${lastRated.id}`, href: caseHref(lastRated.id, view) },
    next && { key: "N", label: `Next (${formatCount(left)} more)`, href: caseHref(next.id, view) },
  ].filter((step) => step !== undefined);
}

export function CaseHeader({
  item,
  place,
  view,
}: {
  item: ReviewCase;
  place: QueuePosition;
  view: QueueView;
}): ReactNode {
  return (
    <>
      <PageHeader
        title={`Case ${item.id}`}
        back={{ href: viewHref("/reviews", view), label: "Reviews" }}
        answer={describeCase(item)}
        actions={<CaseSteps steps={stepsOf(place, view)} />}
        detail={
          <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
            <ReasonBadges item={item} />
            <span>
              Player <PlayerLink id={item.userId} />
            </span>
            <span>
              {plural(item.pairs, "message")}, <Time at={item.firstAt} /> to <Time at={item.lastAt} />
            </span>
          </div>
        }
      />
      {item.retired && (
        <Notice tone="warn" title="This case no longer counts">
          It was retired on <Time at={item.retired.at} />, because{" "}
          {CORRECTION_LABELS[item.retired.correction]}. The evidence below is from before that.
        </Notice>
      )}
    </>
  );
}
