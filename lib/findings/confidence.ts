import { FALSE_ALARMS } from "@/lib/findings/false-alarms";
import type { ConfidenceFinding, Coverage } from "@/lib/findings/finding";
import { STATE_METRICS } from "@/lib/game";
import { type Estimate, MIN_PLAYERS, noEstimate, tooFewPlayers } from "@/lib/stats/estimate";
import { wilsonInterval } from "@/lib/stats/wilson";

const LEVEL = 0.9;
const TOLERANCE = 0.05;

export function coveredShare(covered: number, players: number): Estimate {
  if (players === 0) return noEstimate("no active player has both a posterior and a deterministic score");
  const value = covered / players;
  return players < MIN_PLAYERS
    ? { value, interval: null, reason: tooFewPlayers(players) }
    : { value, interval: wilsonInterval(covered, players) };
}

/** Metrics whose 90% intervals clearly hold too few, or too many, of the deterministic scores. */
export function findMiscalibration(coverage: Coverage): ConfidenceFinding[] {
  const measured = STATE_METRICS.flatMap((metric) => {
    const { players, levels } = coverage[metric];
    const share = levels.find(({ level }) => level === LEVEL)?.covered.value ?? null;
    if (share === null || players < MIN_PLAYERS) return [];
    const [low, high] = wilsonInterval(
      share * players,
      players,
      FALSE_ALARMS.confidence / STATE_METRICS.length,
    );
    return [
      {
        metric,
        players,
        share,
        isOff: (high < LEVEL || low > LEVEL) && Math.abs(share - LEVEL) >= TOLERANCE,
      },
    ];
  });

  return (["overconfident", "underconfident"] as const).flatMap((kind) => {
    const off = measured.filter(({ share, isOff }) => isOff && share < LEVEL === (kind === "overconfident"));
    if (off.length === 0) return [];
    const covered =
      off.reduce((sum, { share, players }) => sum + share * players, 0) /
      off.reduce((sum, { players }) => sum + players, 0);
    return [{ kind, share: null, metrics: off.map(({ metric }) => metric), covered }];
  });
}
