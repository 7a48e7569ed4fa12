import { greatest, sum } from "d3-array";
import { FALSE_ALARMS } from "@/lib/findings/false-alarms";
import type { AccountFinding, PlayersFinding } from "@/lib/findings/finding";
import { METRICS, type Metric, STATE_METRICS } from "@/lib/game";
import { MIN_PLAYERS } from "@/lib/stats/estimate";

/** A player whose own lean lies this many robust standard deviations from the median player's is in a tail. */
const TAIL = 3;
/** So far out that a few players make a group by themselves. */
const FAR_TAIL = 6;
const MIN_GROUP = 3;
const MIN_LEAN_POINTS = 3;
/** A few messages can lean by chance. */
export const MIN_OWN_PAIRS = 10;
export const MOST_NAMED = 50;

/**
 * The players in one tail of a metric's leans. A player's lean is their mean difference, less that of messages of the
 * same chapter, experience and cohort. `excess` is the squared error that their leans make up, in each metric.
 */
export type Tail = {
  metric: Metric;
  /** Whether it holds only those beyond `FAR_TAIL`. */
  far: boolean;
  players: number;
  lean: number;
  excess: Record<Metric, number>;
  /** Those with the most error first. */
  userIds: string[];
};

export const TAIL_CUTS = { near: TAIL, far: FAR_TAIL };

/** The chance of at least so many heads against so many tails, with a fair coin. */
function signTest(heads: number, tails: number): number {
  let [term, total] = [-(heads + tails) * Math.LN2, 0];
  for (let count = 0; count <= tails; count++) {
    total += Math.exp(term);
    term += Math.log((heads + tails - count) / (count + 1));
  }
  return total;
}

/**
 * A small group that the scorer misreads. Players differ, often with long tails, so a tail must be fuller than the
 * opposite one by more than chance, or else lie far out. The composite's comes first, since it is every metric's.
 */
export function findPlayerGroups(tails: Tail[]): Omit<PlayersFinding, "share" | "effects">[] {
  const alpha = FALSE_ALARMS.playerGroups / (2 * METRICS.length);
  const groups = tails.filter(({ metric, far, players, lean }) => {
    const opposite =
      tails.find((other) => other.metric === metric && other.far === far && other.lean * lean < 0)?.players ??
      0;
    const isLopsided = players >= 2 * opposite && signTest(players, opposite) < alpha;
    return players >= MIN_GROUP && Math.abs(lean) >= MIN_LEAN_POINTS && (far || isLopsided);
  });
  return [-1, 1].flatMap((sign) => {
    const some = groups.filter(({ lean }) => sign * lean > 0);
    const whole = some.filter(({ metric }) => metric === "composite");
    const best = greatest(whole.length > 0 ? whole : some, ({ metric, excess }) => excess[metric]);
    if (!best) return [];
    // One metric that is far out moves the composite too.
    const total = sum(STATE_METRICS, (metric) => best.excess[metric]);
    const metrics = STATE_METRICS.filter((metric) => best.excess[metric] >= total / 10);
    const { players, lean, userIds, excess } = best;
    return {
      kind: "players",
      metric: best.metric,
      players,
      lean,
      userIds,
      parts: metrics.map((metric) => ({ metric, excess: excess[metric] })),
    };
  });
}

/** The largest part of a figure that one player makes up, and the next. */
export type TopAccount = {
  figure: AccountFinding["figure"];
  userId: string;
  first: number;
  second: number;
  total: number;
};

const DOMINANT_SHARE = 0.2;
const DOMINANT_RATIO = 3;
/** Of messages, slow ones, or squared points. */
const MIN_AMOUNT = 30;

/** One finding for each account, about the figure that it dominates most. */
export function findDominantAccounts(tops: TopAccount[], players: number): AccountFinding[] {
  const dominant = tops
    .filter(
      ({ first, second, total }) =>
        first >= Math.max(MIN_AMOUNT, DOMINANT_SHARE * total, DOMINANT_RATIO * second),
    )
    .map(
      ({ figure, userId, first, total }): AccountFinding => ({
        kind: "account",
        share: null,
        figure,
        userIds: [userId],
        part: first / total,
      }),
    )
    .sort((a, b) => b.part - a.part);
  return players < MIN_PLAYERS
    ? []
    : dominant.filter((each) => each === dominant.find(({ userIds }) => userIds[0] === each.userIds[0]));
}
