import normalCdf from "@stdlib/stats-base-dists-normal-cdf";
import { groups, range, sum } from "d3-array";
import {
  CURVE_DAYS,
  type JourneysReport,
  type Retained,
  type Retention,
  TRIANGLE_WEEKS,
} from "@/lib/journeys/report";
import { MIN_PLAYERS } from "@/lib/stats/estimate";
import { wilsonInterval } from "@/lib/stats/wilson";
import { DAY_MS } from "@/lib/time/units";

/** Of one day's newcomers in one group, or with no `label` in all: how many wrote on each later day and in each later week. */
export type DaySums = {
  label: string | null;
  joinedOn: string;
  week: string;
  playedBefore: boolean;
  players: number;
  days: number[];
  weeks: number[];
};

/** The day by which groups are compared. */
export const KEY_DAY = 7;

/** Below this many expected in a cell, the difference of two shares is far from normal. */
const MIN_EXPECTED = 5;

function retained(rows: DaySums[], count: (row: DaySums) => number | undefined): Retained {
  const [players, returned] = [sum(rows, (row) => row.players), sum(rows, count)];
  return players === 0
    ? null
    : { players, returned, share: returned / players, band: wilsonInterval(returned, players) };
}

/** `today` is the first day that has not ended. */
function retentionOf(rows: DaySums[], today: string): Retention {
  const haveHad = (among: DaySums[], from: "joinedOn" | "week", days: number): DaySums[] => {
    const latest = new Date(Date.parse(today) - days * DAY_MS).toJSON().slice(0, 10);
    return among.filter((row) => row[from] <= latest);
  };
  const daysOf = (among: DaySums[]): Retained[] =>
    range(CURVE_DAYS).map((index) =>
      retained(haveHad(among, "joinedOn", index + 2), ({ days }) => days[index]),
    );
  return {
    players: sum(rows, ({ players }) => players),
    days: daysOf(rows),
    byWeek: groups(rows, ({ week }) => week)
      .sort(([one], [other]) => one.localeCompare(other))
      .map(([week, among]) => ({
        week,
        players: sum(among, ({ players }) => players),
        days: daysOf(among),
        weeks: range(TRIANGLE_WEEKS).map((index) =>
          retained(haveHad(among, "week", 7 * (index + 2)), ({ weeks }) => weeks[index]),
        ),
      })),
  };
}

/** The pooled two-proportion z statistic of a group against the rest of `all`. */
function againstRest(own: Retained | undefined, all: Retained | undefined): number | null {
  if (!own || !all) return null;
  const rest = all.players - own.players;
  const smaller = Math.min(own.players, rest);
  if (smaller < MIN_PLAYERS || smaller * Math.min(all.share, 1 - all.share) < MIN_EXPECTED) return null;
  const difference = own.share - (all.returned - own.returned) / rest;
  return difference / Math.sqrt(all.share * (1 - all.share) * (1 / own.players + 1 / rest));
}

/** `labels` are the groups to show. Verdicts wait until all comparisons are known. */
export function retentionFigures(
  sums: DaySums[],
  labels: string[],
  today: string,
): JourneysReport["retention"] {
  const rows = sums.filter(({ playedBefore }) => !playedBefore);
  const among = (test: (label: string | null) => boolean): Retention =>
    retentionOf(
      rows.filter(({ label }) => test(label)),
      today,
    );
  const together = among((label) => label !== null).days[KEY_DAY - 1];
  return {
    ...among((label) => label === null),
    leftOut: sum(sums, ({ label, playedBefore, players }) => (label === null && playedBefore ? players : 0)),
    groups: labels.flatMap((group) => {
      const own = among((label) => label === group);
      const z = againstRest(own.days[KEY_DAY - 1], together);
      const p = z === null ? null : 2 * normalCdf(-Math.abs(z), 0, 1);
      return own.players === 0
        ? []
        : { group, ...own, p, verdict: z === null ? null : z > 0 ? "higher" : "lower" };
    }),
  };
}
