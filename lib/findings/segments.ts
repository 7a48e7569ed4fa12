import tCdf from "@stdlib/stats-base-dists-t-cdf";
import type { Candidate } from "@/lib/findings/candidates";
import { accountFor, addErrors, type ErrorSums, type Errors, errorsLess } from "@/lib/findings/error-cells";
import type { Place, SegmentFinding } from "@/lib/findings/finding";
import { jackknifeSpread } from "@/lib/stats/jackknife";
import { PLAYER_GROUPS } from "@/lib/stats/moments";

/** Below these, a real effect is still too small to act on. */
export const MIN_BIAS_POINTS = 1;
const MIN_SCATTER_RATIO = 1.4;
const MIN_SCATTER_POINTS = 1;

const MAX_BIASED_PLACES = 3;
/** A narrower place must account for this much more error for each dimension that it adds. */
const SIMPLICITY = 1.04;

/** `excess` is the squared error that the place accounts for, and `lean` the mean of what was left of the difference there. */
export type Suspect = {
  kind: SegmentFinding["kind"];
  place: Place;
  excess: number;
  lean: number;
  pairs: number;
};

export type Search = {
  cells: Errors[];
  candidates: Candidate[];
  /** The level of each single test, after allowing for the number of them. */
  alpha: number;
  /** Whether a place has enough players to be judged, and, given a leaning, whether its own bias shows it. */
  holds: (place: Place, leaning?: number) => boolean;
};

/** A contrast of a place with the rest of its metric. It is 0 where nothing is wrong. */
type Contrast = (inside: ErrorSums, outside: ErrorSums) => number;

const meanSquare = ({ squares, pairs }: ErrorSums): number => squares / pairs;
const lean: Contrast = (inside) => inside.sum / inside.pairs;
const scatter: Contrast = (inside, outside) => Math.log(meanSquare(inside) / meanSquare(outside));

function byGroup(cells: Errors[]): ErrorSums[] {
  return Array.from({ length: PLAYER_GROUPS }, (_, group) =>
    addErrors(cells.map((cell) => cell.groups[group]!)),
  );
}

/** `all` is `byGroup` of every cell. */
function standsOut(all: ErrorSums[], candidate: Candidate, contrast: Contrast, alpha: number): boolean {
  const inside = byGroup(candidate.cells);
  const outside = all.map((sums, group) => errorsLess(sums, inside[group]!));
  const [allInside, allOutside] = [addErrors(inside), addErrors(outside)];
  const leftOut = inside.flatMap((sums, group) =>
    sums.pairs === 0 ? [] : [contrast(errorsLess(allInside, sums), errorsLess(allOutside, outside[group]!))],
  );
  const { standardError, degreesOfFreedom } = jackknifeSpread(leftOut);
  return 2 * tCdf(-Math.abs(contrast(allInside, allOutside) / standardError), degreesOfFreedom) < alpha;
}

type Weighed = { candidate: Candidate; inside: ErrorSums; excess: number };

function suspectOf(
  kind: Suspect["kind"],
  { candidate: { place }, inside: { sum, pairs }, excess }: Weighed,
): Suspect {
  return { kind, place, excess, lean: sum / pairs, pairs };
}

/** The candidates for which `weigh` finds an excess, the weightiest first. */
function rank({ cells, candidates }: Search, weigh: Contrast): Weighed[] {
  const all = addErrors(cells.map((cell) => cell.total));
  const merit = ({ excess, candidate }: Weighed): number => excess / SIMPLICITY ** candidate.depth;
  return candidates
    .map((candidate) => {
      const inside = addErrors(candidate.cells.map((cell) => cell.total));
      return { candidate, inside, excess: weigh(inside, errorsLess(all, inside)) };
    })
    .filter(({ excess }) => excess > 0)
    .sort((a, b) => merit(b) - merit(a));
}

const biasExcess: Contrast = ({ pairs, sum }) =>
  Math.abs(sum / pairs) >= MIN_BIAS_POINTS ? sum ** 2 / pairs : 0;

const scatterExcess: Contrast = (inside, outside) => {
  const [here, elsewhere] = [Math.sqrt(meanSquare(inside)), Math.sqrt(Math.max(0, meanSquare(outside)))];
  const matters = here >= MIN_SCATTER_RATIO * elsewhere && here - elsewhere >= MIN_SCATTER_POINTS;
  return matters ? inside.pairs * (here ** 2 - elsewhere ** 2) : 0;
};

/** Takes the place with the most biased error, accounts for it, and looks again. Last, looks for scatter in what is left. */
export function searchSegments(search: Search): Suspect[] {
  const suspects: Suspect[] = [];
  let all = byGroup(search.cells);
  while (suspects.length < MAX_BIASED_PLACES) {
    const found = rank(search, biasExcess).find(
      ({ candidate, inside }) =>
        suspects.every(({ place }) => place !== candidate.place) &&
        standsOut(all, candidate, lean, search.alpha) &&
        search.holds(candidate.place, inside.sum),
    );
    if (!found) break;
    suspects.push(suspectOf("bias", found));
    for (const cell of found.candidate.cells) accountFor(cell, cell, found.inside.sum / found.inside.pairs);
    all = byGroup(search.cells);
  }
  const scattered = rank(search, scatterExcess).find(
    ({ candidate }) => standsOut(all, candidate, scatter, search.alpha) && search.holds(candidate.place),
  );
  if (scattered) suspects.push(suspectOf("scatter", scattered));
  return suspects;
}
