import { greatest, sum } from "d3-array";
import { estimateCell } from "@/lib/explore/cells";
import type { Sums } from "@/lib/explore/measures";
import { signalMeasure } from "@/lib/signals/measure";
import { unitOf } from "@/lib/signals/signal";
import type { Interval } from "@/lib/stats/estimate";
import { wilsonInterval } from "@/lib/stats/wilson";
import { DAY_MS } from "@/lib/time/units";

/** A feed covers this many days, up to its signal's newest value. */
export const FEED_DAYS = 28;

/** In these a player counts once, by their own mean, however often they answer. */
const SHARES_OF_PLAYERS = ["keep_chatting", "crisis_earned", "mood_makes_sense", "vice_confirmed"];

/** What a signal says of the criterion that has its name. */
export type Feed = {
  /** The mean of players' values, the mean of nameless yes-or-no answers, or the game's latest figure. */
  basis: "players" | "answers" | "latest";
  value: number;
  interval: Interval | null;
  players: number;
  values: number;
  /** Of the newest value. */
  at: string;
  trend: { day: string; value: number }[];
};

export type Feeds = Partial<Record<string, Feed>>;

/** A signal's values for players, or those for the whole game. `means` adds up each player's own mean. */
export type FeedSums = {
  name: string;
  wholeGame: boolean;
  newestAt: number;
  latest: number;
  groups: { group: number; players: number; cases: number; trials: number; answers: number; means: number }[];
  trend: Feed["trend"];
};

function feedOf({ name, wholeGame, newestAt, latest, groups, trend }: FeedSums): Feed {
  const [players, cases, values, answers] = (["players", "cases", "trials", "answers"] as const).map((key) =>
    sum(groups, (group) => group[key]),
  ) as [number, number, number, number];
  const facts = { players, values, at: new Date(newestAt).toISOString(), trend };
  if (!wholeGame) {
    const once = SHARES_OF_PLAYERS.includes(name);
    const byGroup = groups.map((each): [number, Sums] => [
      each.group,
      once ? { cases: each.means, trials: each.players } : { cases: each.cases, trials: each.trials },
    ]);
    const { value, interval } = estimateCell(signalMeasure(name), {
      key: [],
      players,
      groups: new Map(byGroup),
    });
    return { basis: "players", value: value as number, interval, ...facts };
  }
  // The latest of a run of ones and zeros is one person's answer, not the game's figure.
  return unitOf(name) === "share" && answers === values && cases > 0 && cases < values
    ? { basis: "answers", value: cases / values, interval: wilsonInterval(cases, values), ...facts }
    : { basis: "latest", value: latest, interval: null, ...facts };
}

/** Players' values come first, unless they stopped long before the whole game's. No one player settles a yes or no. */
export function feedFrom(found: FeedSums[]): Feed | undefined {
  const usable = found.filter(({ name, wholeGame }) => wholeGame || unitOf(name) !== "yesNo");
  const chosen = greatest(
    usable,
    ({ wholeGame, newestAt }) => newestAt + (wholeGame ? 0 : FEED_DAYS * DAY_MS),
  );
  return chosen && feedOf(chosen);
}
