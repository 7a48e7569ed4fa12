import tQuantile from "@stdlib/stats-base-dists-t-quantile";
import { sum } from "d3-array";
import type { Cube } from "@/lib/agreement/cube";
import { CHAPTERS, STATE_METRICS } from "@/lib/game";
import { jackknifeSpread } from "@/lib/stats/jackknife";
import type { Moments } from "@/lib/stats/moments";
import { SCALE } from "@/lib/summaries/reading";
import { type Adjustment, EXPERIENCES } from "@/lib/tuning/scenario";

// Forward selection on sums by metric, chapter, experience and group. An adjustment is linear, so the sums after it
// follow from the sums before, and no message is read.

const MOST_ADJUSTMENTS = 8;
/** The chance of adjusting anything in data with nothing to adjust. */
const FALSE_ALARM = 0.02;
const MIN_GROUPS = 12;
/** An adjustment must remove this share of the squared error that is left. */
const MIN_SHARE = 0.005;
const MIN_OFFSET = 0.5;
const MIN_STRETCH = 0.02;
const MAX_SCALE = 5;
const REFITS = 3;

/** Of the deterministic score x and the Bayesian score y, in points. */
type Sums = Record<"n" | "x" | "y" | "xx" | "xy" | "yy", number>;
type Where = Pick<Adjustment, "metric" | "chapter" | "experience">;
type Part = { metric: string; chapter: number; experience: string; groups: Sums[]; total: Sums };
/** What an adjustment must clear. `critical` gives Student's t by degrees of freedom. */
type Bar = { minGain: number; critical: (freedom: number) => number };
/** `gain` is the squared error that comes from the two scorers' different means and spreads. */
type Fitted = { adjustment: Adjustment; gain: number };

function toSums(moments: Moments): Sums {
  const { pairs, deterministic, deterministicSquared, difference, differenceSquared, product } = moments;
  return {
    n: pairs,
    x: deterministic / SCALE,
    y: (deterministic + difference) / SCALE,
    xx: deterministicSquared / SCALE ** 2,
    xy: (deterministicSquared + product) / SCALE ** 2,
    yy: (deterministicSquared + 2 * product + differenceSquared) / SCALE ** 2,
  };
}

function plus(a: Sums, b: Sums, sign = 1): Sums {
  return {
    n: a.n + sign * b.n,
    x: a.x + sign * b.x,
    y: a.y + sign * b.y,
    xx: a.xx + sign * b.xx,
    xy: a.xy + sign * b.xy,
    yy: a.yy + sign * b.yy,
  };
}

function holds({ metric, chapter, experience }: Where, part: Part): boolean {
  return (
    (metric ?? part.metric) === part.metric &&
    (chapter ?? part.chapter) === part.chapter &&
    (experience ?? part.experience) === part.experience
  );
}

function applied(parts: Part[], adjustment: Adjustment): Part[] {
  const { scale = 1, offset = 0 } = adjustment;
  const move = ({ n, x, y, xx, xy, yy }: Sums): Sums => ({
    n,
    x,
    y: scale * y + offset * n,
    xx,
    xy: scale * xy + offset * x,
    yy: scale ** 2 * yy + 2 * scale * offset * y + offset ** 2 * n,
  });
  return parts.map((part) =>
    holds(adjustment, part) ? { ...part, groups: part.groups.map(move), total: move(part.total) } : part,
  );
}

function centred({ n, x, y, xx, xy, yy }: Sums): Pick<Sums, "xx" | "xy" | "yy"> {
  return { xx: xx - (x * x) / n, xy: xy - (x * y) / n, yy: yy - (y * y) / n };
}

const lean = ({ n, x, y }: Sums): number => (y - x) / n;

/**
 * Noise in one score flattens the regression on it, so the true scale lies between the two regressions (Frisch's
 * bounds). This is how far the nearer bound lies beyond 1, in the direction of `scale`.
 */
function surelyStretched(sums: Sums, scale: number): number {
  const { xx, xy, yy } = centred(sums);
  if (xy <= 0) return Number.NaN;
  return scale > 1 ? xy / yy - 1 : 1 - xx / xy;
}

const rounded = (value: number, digits: number): number => Number(value.toFixed(digits));

/** The stretch, or else the offset, that the parts in one place clearly call for. */
function fitIn(parts: Part[], where: Where, { minGain, critical }: Bar): Fitted | undefined {
  const held = parts.filter((part) => holds(where, part));
  if (held.length === 0) return undefined;
  const total = held.map((part) => part.total).reduce((a, b) => plus(a, b));
  const [{ xx, yy }, bias] = [centred(total), lean(total)];
  const offsetGain = total.n * bias ** 2;
  const stretchGain = offsetGain + (Math.sqrt(xx) - Math.sqrt(yy)) ** 2;
  if (Math.max(offsetGain, stretchGain || 0) < minGain) return undefined;

  const groups = held[0]!.groups
    .map((_, group) => held.map((part) => part.groups[group]!).reduce((a, b) => plus(a, b)))
    .filter(({ n }) => n > 0);
  if (groups.length < MIN_GROUPS) return undefined;
  // Groups of uneven size tell as much as fewer even ones (Kish).
  const freedom = Math.max(1, Math.round(total.n ** 2 / sum(groups, ({ n }) => n ** 2)) - 1);
  const isClear = (effect: (sums: Sums) => number, floor: number): boolean => {
    if (!(effect(total) >= floor)) return false;
    const { standardError } = jackknifeSpread(groups.map((group) => effect(plus(total, group, -1))));
    return effect(total) > critical(freedom) * standardError;
  };

  const scale = rounded(Math.sqrt(xx / yy), 3);
  if (scale <= MAX_SCALE && isClear((sums) => surelyStretched(sums, scale), MIN_STRETCH)) {
    const offset = rounded((total.x - scale * total.y) / total.n, 1);
    return { adjustment: { ...where, scale, offset }, gain: stretchGain };
  }
  if (offsetGain < minGain || !isClear((sums) => Math.sign(bias) * lean(sums), MIN_OFFSET)) return undefined;
  return { adjustment: { ...where, offset: rounded(-bias, 1) }, gain: offsetGain };
}

/** The widest first. What was seen in just one chapter or band is not extended to the others. */
function placesIn(parts: Part[]): Where[] {
  const choices = <Key extends keyof Where>(key: Key, values: readonly Where[Key][]): Where[] => {
    const seen = values.filter((value) => parts.some((part) => part[key] === value));
    const narrowed = seen.map((value) => ({ [key]: value }));
    return parts.every((part) => part[key] === seen[0]) ? narrowed : [{}, ...narrowed];
  };
  return choices("metric", STATE_METRICS).flatMap((metric) =>
    choices("chapter", CHAPTERS).flatMap((chapter) =>
      choices("experience", EXPERIENCES).map((experience) => ({ ...metric, ...chapter, ...experience })),
    ),
  );
}

/** A few adjustments that bring the Bayesian metrics to the deterministic ones, among the groups of players that are `used`. */
export function fitAdjustments(
  cube: Cube,
  used: (group: number) => boolean = (): boolean => true,
): Adjustment[] {
  const parts = cube
    .filter(({ metric }) => metric !== "composite")
    .map((cell): Part => {
      const groups = cell.groups.filter((_, group) => used(group)).map(toSums);
      return { ...cell, groups, total: groups.reduce((a, b) => plus(a, b)) };
    })
    .filter(({ total }) => total.n > 0);
  const places = placesIn(parts);
  const quantiles: number[] = [];
  // Each place is tried for an offset and a stretch, in both directions.
  const critical = (freedom: number): number =>
    (quantiles[freedom] ??= tQuantile(1 - FALSE_ALARM / (4 * places.length), freedom));

  let chosen: Adjustment[] = [];
  for (let step = 0; step < 2 * MOST_ADJUSTMENTS && chosen.length < MOST_ADJUSTMENTS; step++) {
    const left = chosen.reduce(applied, parts);
    const bar = {
      critical,
      minGain: MIN_SHARE * sum(left, ({ total }) => total.xx - 2 * total.xy + total.yy),
    };
    const [best] = places.flatMap((where) => fitIn(left, where, bar) ?? []).sort((a, b) => b.gain - a.gain);
    if (!best) break;
    chosen.push(best.adjustment);
    // Adjustments overlap, so each in turn is fitted again after all the others, and dropped if they make it needless.
    for (
      let turns = chosen.length > 1 ? REFITS * chosen.length : 0;
      turns > 0 && chosen.length > 0;
      turns--
    ) {
      const [{ scale: _, offset: __, ...where }, ...others] = chosen as [Adjustment, ...Adjustment[]];
      const again = fitIn(others.reduce(applied, parts), where, bar);
      chosen = again ? [...others, again.adjustment] : others;
    }
  }
  return chosen;
}
