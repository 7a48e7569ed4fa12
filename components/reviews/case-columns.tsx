import { ReasonBadges, reasonLabel } from "@/components/reviews/reason-badges";
import { PlayerLink } from "@/components/ui/player-link";
import type { Column } from "@/components/ui/table";
import { METRIC_LABELS } from "@/lib/labels";
import { type ReviewCase, voteBy } from "@/lib/reviews/case";
import { caseHref, type QueueView } from "@/lib/reviews/queue";
import { scoreOf } from "@/lib/reviews/score";
import { RATING_LABELS } from "@/lib/reviews/wording";
import { type Actor, hasRole } from "@/lib/roles";

/** A score would sway a reader who can still rate the case, so they see it only once they have. */
export function caseColumns(view: QueueView, reader: Actor): Column<ReviewCase>[] {
  const ownRating = (item: ReviewCase): string | null => {
    const vote = voteBy(item, reader.id);
    return vote ? RATING_LABELS[vote.rating] : null;
  };
  const score = (item: ReviewCase): number | null =>
    hasRole(reader, "editor") && !item.retired && !voteBy(item, reader.id) ? null : scoreOf(item.votes);
  const scores: Column<ReviewCase>[] = [
    { header: "Score", format: "number", value: score },
    { header: "Your rating", value: ownRating },
  ];
  return [
    {
      header: "Case",
      value: ({ id }) => id,
      cell: ({ id }) => `Case\u00a0${id}`,
      href: ({ id }) => caseHref(id, view),
    },
    {
      header: "Picked as",
      value: (item) => item.reasons.map((reason) => reasonLabel(reason, item)).join("; "),
      cell: (item) => <ReasonBadges item={item} />,
    },
    { header: "Retired", csvOnly: true, value: ({ retired }) => retired !== null },
    { header: "Player", value: ({ userId }) => userId, cell: ({ userId }) => <PlayerLink id={userId} /> },
    { header: "Chapter", format: "count", value: ({ chapter }) => chapter },
    { header: "Metric", value: ({ metric }) => METRIC_LABELS[metric] },
    { header: "Bias", format: "signed", value: ({ bias }) => bias },
    { header: "Average gap", format: "points", value: ({ mae }) => mae },
    { header: "Messages compared", format: "count", value: ({ pairs }) => pairs },
    { header: "Ratings", format: "count", value: ({ votes }) => votes.length },
    ...((view.show ?? "waiting") === "waiting" ? [] : scores),
  ];
}
