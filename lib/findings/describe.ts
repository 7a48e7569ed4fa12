import type {
  ConfidenceFinding,
  Discovery,
  Finding,
  Place,
  SegmentFinding,
  ShiftFinding,
} from "@/lib/findings/finding";
import { PLACE_DIMENSIONS, placeConditions } from "@/lib/findings/finding";
import { formatMs, formatPoints, formatShare, plural } from "@/lib/format";
import { type Metric, UNASSIGNED_COHORT, UNKNOWN_CHAPTER } from "@/lib/game";
import { experienceWords, humanize, METRIC_LABELS } from "@/lib/labels";
import { messagesHref } from "@/lib/messages/selection";
import { asList } from "@/lib/phrases";
import { only, soleValue, writeCondition } from "@/lib/query/conditions";
import { formatShortDay } from "@/lib/time/format";
import type { Period } from "@/lib/time/period";
import { scenarioHref, scenarioSchema } from "@/lib/tuning/scenario";
import { type Filters, viewHref } from "@/lib/view";

type Words = Pick<Finding, "headline" | "detail" | "href" | "tuningHref">;

function metricNames(metrics: Metric[]): string {
  return humanize(asList(metrics));
}

function placeWords({ chapter, experience, cohort }: Place): string {
  const words = [
    chapter !== undefined &&
      (chapter === UNKNOWN_CHAPTER ? "where the chapter is unknown" : `in chapter ${chapter}`),
    experience !== undefined && experienceWords(experience),
    cohort !== undefined &&
      (cohort === UNASSIGNED_COHORT ? "among unassigned players" : `in cohort ${cohort}`),
  ];
  return words.filter(Boolean).join(", ") || "throughout";
}

/** Takes the bias off where it lies. A scorer knows no cohorts, so a cohort narrows the view instead. */
function offsetHref(
  { metric, chapter, experience, cohort }: Place,
  bias: number,
  filters: Filters,
): string | undefined {
  const offset = Number((-bias).toFixed(1));
  const { data } = scenarioSchema.safeParse({
    adjustments: [{ metric: metric === "composite" ? undefined : metric, chapter, experience, offset }],
  });
  return data && scenarioHref(cohort ? { ...filters, cohort: only(cohort) } : filters, data);
}

function segmentWords({ kind, place, alsoIn, bias, mae, pairs }: SegmentFinding, filters: Filters): Words {
  const narrower = placeConditions(place).map((condition) => [
    condition.dimension,
    writeCondition(condition),
  ]);
  const href = messagesHref(
    { ...filters, ...Object.fromEntries(narrower), metric: place.metric },
    { show: "pairs" },
  );
  const [chapter, experience, cohort] = PLACE_DIMENSIONS.map((name) => soleValue(filters, name));
  const whole = { chapter: chapter === undefined ? chapter : Number(chapter), experience, cohort, ...place };
  const where = placeWords(whole);
  const size = `That covers ${plural(pairs, "message")}.`;
  if (kind === "scatter") {
    return {
      headline: `${metricNames([place.metric, ...alsoIn])} ${alsoIn.length > 0 ? "are" : "is"} erratic ${where}`,
      detail: `The scorers are ${formatPoints(mae.value)} points apart on ${place.metric} there, in both directions, so an offset would not help. ${size}`,
      href,
    };
  }
  const points = bias.value ?? 0;
  return {
    headline: `${METRIC_LABELS[place.metric]} runs ${formatPoints(Math.abs(points))} points ${points < 0 ? "low" : "high"} ${where}`,
    detail: size,
    tuningHref: offsetHref(whole, points, filters),
    href,
  };
}

function shiftWords(shift: ShiftFinding, filters: Filters, period: Period): Words {
  const { from, to, usual, shifted } = shift;
  const moved = `${shifted > usual ? "rose" : "fell"} on ${formatShortDay(from)}`;
  const lasted =
    to === null
      ? "It has stayed there since."
      : to === from
        ? "It lasted one day."
        : `It lasted until ${formatShortDay(to)}.`;
  const days = { range: undefined, from, to: to ?? period.to };
  if (shift.kind === "latencyShift") {
    return {
      headline: `Latency ${moved}`,
      detail: `A day's ${shift.percentile} went from ${formatMs(usual)} to ${formatMs(shifted)}. ${lasted}`,
      href: viewHref("/latency", filters, days, { metric: undefined }),
    };
  }
  return {
    headline: `The disagreement on ${shift.metric} ${moved}`,
    detail: `A day's average gap went from ${formatPoints(usual)} to ${formatPoints(shifted)} points. ${lasted}`,
    href: viewHref("/agreement", filters, days, { metric: shift.metric }),
  };
}

function confidenceWords({ kind, metrics, covered }: ConfidenceFinding, filters: Filters): Words {
  return {
    headline: `The Bayesian scorer is ${kind === "overconfident" ? "too sure" : "more unsure than it needs to be"} of ${asList(metrics)}`,
    detail: `Its 90% interval holds the latest deterministic score for ${formatShare(covered)} of active players.`,
    href: `${viewHref("/agreement", filters)}#coverage`,
  };
}

function wordsFor(discovery: Discovery, filters: Filters, period: Period): Words {
  if ("place" in discovery) return segmentWords(discovery, filters);
  return "covered" in discovery
    ? confidenceWords(discovery, filters)
    : shiftWords(discovery, filters, period);
}

export function describeFinding(discovery: Discovery, filters: Filters, period: Period): Finding {
  return { ...discovery, ...wordsFor(discovery, filters, period) };
}
