import type {
  AccountFinding,
  ConfidenceFinding,
  Discovery,
  Finding,
  Place,
  PlayersFinding,
  SegmentFinding,
  ShiftFinding,
} from "@/lib/findings/finding";
import { PLACE_DIMENSIONS, placeConditions } from "@/lib/findings/finding";
import { MIN_OWN_PAIRS } from "@/lib/findings/players";
import { formatCount, formatPoints, formatShare, formatSigned, plural, shortId } from "@/lib/format";
import { type Metric, STATE_METRICS, UNASSIGNED_COHORT, UNKNOWN_CHAPTER } from "@/lib/game";
import { experienceWords, humanize } from "@/lib/labels";
import { asList, lowerFirst } from "@/lib/phrases";
import { playerHref, playersHref } from "@/lib/players/href";
import { describeCondition, only, soleValue, writeCondition } from "@/lib/query/conditions";
import { DIMENSIONS } from "@/lib/query/dimensions";
import type { Status } from "@/lib/summaries/status";
import { formatShortDay } from "@/lib/time/format";
import { dayOf } from "@/lib/time/period";
import { DAY_MS } from "@/lib/time/units";
import { scenarioHref, scenarioSchema } from "@/lib/tuning/scenario";
import { type Filters, viewHref } from "@/lib/view";

type Words = Pick<Finding, "headline" | "detail" | "href" | "tuningHref" | "exclusionHref" | "effects">;

function metricNames(metrics: Metric[]): string {
  return humanize(asList(metrics));
}

function placeWords({ chapter, experience, cohort, other }: Place): string {
  const words = [
    other &&
      `${DIMENSIONS[other.dimension].of === "player" ? "among players" : "in messages"} whose ${lowerFirst(describeCondition({ dimension: other.dimension, values: [other.value], negated: false }))}`,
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
  { chapter, experience, cohort }: Place,
  parts: SegmentFinding["parts"],
  filters: Filters,
): string | undefined {
  const adjustments = parts.map(({ metric, lean }) => ({
    ...{ metric: metric === "composite" ? undefined : metric, chapter, experience },
    offset: Number((-lean).toFixed(1)),
  }));
  const { data } = scenarioSchema.safeParse({ adjustments });
  return data && scenarioHref(cohort ? { ...filters, cohort: only(cohort) } : filters, data);
}

/** The place beside the others of its kind: split by up to two of its dimensions, and filtered by a third. */
function chartHref({ kind, place }: SegmentFinding, filters: Filters): string {
  const [first, second, third] = placeConditions(place);
  const by =
    place.other?.dimension ?? [first?.dimension ?? "day", ...(second ? [second.dimension] : [])].join();
  const chart = { measure: kind === "bias" ? "bias" : "mae", metric: place.metric, by, compare: undefined };
  return viewHref("/explore", filters, third ? { [third.dimension]: writeCondition(third) } : {}, chart);
}

function segmentWords(finding: SegmentFinding, filters: Filters): Words {
  const { kind, place, parts, pairs } = finding;
  const [chapter, experience, cohort] = PLACE_DIMENSIONS.map((name) => soleValue(filters, name));
  const whole = { chapter: chapter === undefined ? chapter : Number(chapter), experience, cohort, ...place };
  const [subject, where, several] = [
    metricNames(parts.map(({ metric }) => metric)),
    placeWords(whole),
    parts.length > 1,
  ];
  const size = `That covers ${plural(pairs, "message")}${place.other ? ", and allows for chapter, experience and cohort" : ""}.`;
  const href = chartHref(finding, filters);
  if (kind === "scatter") {
    const detail = `The scorers are further apart there, in both directions, so an offset would not help. ${size}`;
    return { headline: `${subject} ${several ? "are" : "is"} erratic ${where}`, detail, href };
  }
  const sizes = parts.map(({ lean }) => Math.abs(lean));
  const points = [...new Set([Math.min(...sizes), Math.max(...sizes)].map(formatPoints))].join(" to ");
  const direction = `${parts[0]!.lean < 0 ? "low" : "high"}${place.other ? "er than usual" : ""}`;
  return {
    headline: `${subject} ${several ? "run" : "runs"} ${points} points ${direction} ${where}`,
    detail: size,
    tuningHref: place.other ? undefined : offsetHref(whole, parts, filters),
    href,
  };
}

/** The days that a shift's chart shows on either side of it. */
const MARGIN_DAYS = 7;

const dayAfter = (day: string, days: number): string =>
  new Date(Date.parse(day) + days * DAY_MS).toJSON().slice(0, 10);

function courseWords({ from, to, seenUntil }: ShiftFinding): string {
  if (to !== null) return to === from ? "It lasted one day." : `It lasted until ${formatShortDay(to)}.`;
  return seenUntil
    ? `It was still so on ${formatShortDay(seenUntil)}, the last day searched.`
    : "It has stayed there since.";
}

function shiftWords(shift: ShiftFinding, filters: Filters, { releases, timeZone }: Status): Words {
  const { from, to, seenUntil, usual, shifted } = shift;
  const moved = `${shifted > usual ? "rose" : "fell"} on ${formatShortDay(from)}`;
  // A release late in the day shows from the next.
  const release = releases.findLast(({ at }) => [from, dayAfter(from, -1)].includes(dayOf(at, timeZone)));
  const days = {
    range: undefined,
    from: dayAfter(from, -MARGIN_DAYS),
    to: to ? dayAfter(to, MARGIN_DAYS) : seenUntil,
  };
  const shared = {
    detail: `${release ? `That is when ${release.name} went live. ` : ""}${courseWords(shift)}`,
    exclusionHref:
      to && shifted > usual
        ? viewHref("/exclusions", { start: `${from}T00:00`, end: `${dayAfter(to, 1)}T00:00` })
        : undefined,
  };
  if (shift.kind === "divergenceShift") {
    const headline = `The disagreement on ${asList([shift.metric, ...shift.alsoIn])} ${moved}`;
    return {
      ...shared,
      headline,
      href: viewHref("/explore", filters, days, { measure: "mae", metric: shift.metric, by: "day" }),
    };
  }
  return {
    ...shared,
    headline: `Latency ${moved}`,
    effects: [{ label: `A day's ${shift.percentile}`, format: "ms", before: usual, after: shifted }],
    href: viewHref("/latency", filters, days, { metric: undefined }),
  };
}

function playersWords({ metric, players, lean, parts }: PlayersFinding, filters: Filters): Words {
  const metrics =
    parts.length === STATE_METRICS.length ? "every metric" : asList(parts.map((part) => part.metric));
  return {
    headline: `The Bayesian scorer misreads ${formatCount(players)} players, on ${metrics}`,
    detail: `Their ${metric} lies ${formatSigned(lean)} points from that of others in the same chapter and experience, message after message. No offset can single them out, so read what they write.`,
    href: playersHref(filters, {
      metric,
      minPairs: MIN_OWN_PAIRS,
      sort: "mae",
      direction: "desc",
      compare: undefined,
    }),
  };
}

const DOMINATED = { messages: "the messages", error: "the error", slow: "the slowest 1% of messages" };

function accountWords({ figure, userIds: [userId], part }: AccountFinding): Words {
  return {
    headline: `One account, ${shortId(userId)}, makes up ${formatShare(part)} of ${DOMINATED[figure]}`,
    detail: "If it is a bot or a test account, the figures say little about players until it is left out.",
    href: playerHref(userId),
    exclusionHref: viewHref("/exclusions", { players: userId }),
  };
}

function confidenceWords({ kind, metrics, covered }: ConfidenceFinding, filters: Filters): Words {
  return {
    headline: `The Bayesian scorer ${kind === "overconfident" ? "is too sure of" : "gives needlessly wide ranges for"} ${asList(metrics)}`,
    detail: `Its 90% interval holds the latest deterministic score for ${formatShare(covered)} of active players.`,
    href: `${viewHref("/agreement", filters)}#coverage`,
  };
}

function wordsFor(discovery: Discovery, filters: Filters, status: Status): Words {
  if ("place" in discovery) return segmentWords(discovery, filters);
  if ("covered" in discovery) return confidenceWords(discovery, filters);
  if (discovery.kind === "players") return playersWords(discovery, filters);
  return discovery.kind === "account" ? accountWords(discovery) : shiftWords(discovery, filters, status);
}

export function describeFinding(discovery: Discovery, filters: Filters, status: Status): Finding {
  return { ...discovery, ...wordsFor(discovery, filters, status) };
}
