import { flatRollup, sum } from "d3-array";
import type { Flow, FlowName } from "@/lib/journeys/report";
import { GROUPS } from "@/lib/population/groups";
import type { Estimate } from "@/lib/stats/estimate";
import { jackknifeRatio, POSITIVE, type Scale, SHARE } from "@/lib/stats/jackknife";

/** Of one group of players: their changes from one value to another, or with no `to`, all their time in it and changes from it. */
export type FlowSums = {
  group: number;
  from: string;
  to: string | null;
  players: number;
  changes: number;
  days: number;
};

type Side = [rows: FlowSums[], field: "changes" | "days"];

function ratio([tops, top]: Side, [bottoms, bottom]: Side, scale: Scale): Estimate {
  const groups = flatRollup(
    [
      ...tops.map((row) => ({ ...row, top: row[top], bottom: 0 })),
      ...bottoms.map((row) => ({ ...row, top: 0, bottom: row[bottom] })),
    ],
    (rows): [number, number, number] => [
      sum(rows, (row) => row.top),
      sum(rows, (row) => row.bottom),
      Math.max(...rows.map(({ players }) => players)),
    ],
    ({ group }) => group,
  );
  return jackknifeRatio(
    groups.map(([, sums]) => sums),
    scale,
  );
}

export function flowOf(field: FlowName, rows: FlowSums[]): Flow {
  const totals = rows.filter(({ to }) => to === null);
  const totalsOf = (value: string): FlowSums[] => totals.filter(({ from }) => from === value);
  const players = (among: FlowSums[]): number => sum(among, (row) => row.players);
  return {
    changes: GROUPS[field].flatMap((from) =>
      GROUPS[field].flatMap((to) => {
        const own = rows.filter((row) => row.from === from && row.to === to);
        if (own.length === 0) return [];
        const share = ratio([own, "changes"], [totalsOf(from), "changes"], SHARE);
        return { from, to, changes: sum(own, ({ changes }) => changes), players: players(own), share };
      }),
    ),
    time: GROUPS[field].flatMap((value) => {
      const own = totalsOf(value);
      if (own.length === 0) return [];
      return {
        value,
        players: players(own),
        days: sum(own, ({ days }) => days),
        share: ratio([own, "days"], [totals, "days"], SHARE),
        meanDays: ratio([own, "days"], [own, "changes"], POSITIVE),
      };
    }),
  };
}
