import type { Metric } from "@/lib/game";
import { isIn, isRated, REASONS, type Reason, type ReviewCase, voteBy } from "@/lib/reviews/case";
import { inDrawOrder, type SampleName, samplesOf } from "@/lib/reviews/samples";
import type { Filters } from "@/lib/view";
import { viewHref } from "@/lib/view";

export const CASES_A_PAGE = 25;
export const PICKS = [...REASONS, "extreme"] as const;
export const SHOWN = ["waiting", "rated", "retired", "all"] as const;

/** Which cases a list holds. Left out, `show` is "waiting": those that the reader has not rated. */
export type QueueView = {
  pick?: (typeof PICKS)[number];
  show?: (typeof SHOWN)[number];
  chapter?: Filters["chapter"];
  metric?: Metric;
  player?: string;
};

export function caseHref(id: number, view: QueueView): string {
  return viewHref(`/reviews/${id}`, view);
}

/** The list of the cases behind a result. */
export function countedHref(sample: SampleName, group: QueueView): string {
  return `${viewHref("/reviews", { show: "rated", pick: sample }, group)}#cases`;
}

/** The three kinds take turns, so that a short sitting covers each. Extremes come largest first. */
function inTurns(cases: ReviewCase[], pick: QueueView["pick"]): ReviewCase[] {
  const lineOf = (reason: Reason): ReviewCase[] =>
    reason === "random"
      ? inDrawOrder(cases)
      : cases.filter(({ reasons }) => reasons.includes(reason)).sort((a, b) => b.mae - a.mae || a.id - b.id);
  const kinds = REASONS.filter(
    (reason) => !pick || pick === reason || (pick === "extreme" && reason !== "random"),
  );
  const turns = kinds.flatMap((reason) => lineOf(reason).map((item, turn) => ({ item, turn })));
  return [...new Set(turns.sort((a, b) => a.turn - b.turn).map(({ item }) => item))];
}

function shownTest(
  cases: ReviewCase[],
  { show = "waiting", pick }: QueueView,
  readerId: string,
): (item: ReviewCase) => boolean {
  const counted = new Set(samplesOf(cases).random);
  return {
    waiting: (item: ReviewCase): boolean => !item.retired && !voteBy(item, readerId),
    rated: (item: ReviewCase): boolean =>
      pick === "random" ? counted.has(item) : !item.retired && isRated(item),
    retired: (item: ReviewCase): boolean => item.retired !== null && isRated(item),
    all: (item: ReviewCase): boolean => !item.retired || isRated(item),
  }[show];
}

/**
 * The view's cases in order. With `after`, they start behind that case and wrap round, and leave it out.
 * Ratings play no part in the order, so a case that was skipped comes back last.
 */
export function queueOf(
  cases: ReviewCase[],
  view: QueueView,
  readerId: string,
  after?: number,
): ReviewCase[] {
  const chosen = cases.filter((item) => isIn(item, view) && (!view.player || item.userId === view.player));
  const order = inTurns(chosen, view.pick);
  const place = order.findIndex(({ id }) => id === after);
  return [...order.slice(place + 1), ...order.slice(0, Math.max(0, place))].filter(
    shownTest(cases, view, readerId),
  );
}

/** Where a reader can go from a case: on through the view, or back to what they rated before it. */
export type QueuePosition = { next?: ReviewCase; left: number; lastRated?: ReviewCase };

export function placeOf(
  item: ReviewCase,
  cases: ReviewCase[],
  view: QueueView,
  readerId: string,
): QueuePosition {
  const rest = queueOf(cases, view, readerId, item.id);
  const turnOf = (other: ReviewCase): number => voteBy(other, readerId)?.id ?? Number.POSITIVE_INFINITY;
  const earlier = cases.filter((other) => turnOf(other) < turnOf(item)).sort((a, b) => turnOf(b) - turnOf(a));
  return { next: rest[0], left: rest.length, lastRated: earlier[0] };
}
