import { type Assessment, type Evaluation, stateAgainst, unknown } from "@/lib/alerts/alert";
import { formatCount, formatPoints, formatShare, formatTick, plural } from "@/lib/format";
import type { Limits } from "@/lib/gates/limits";
import { MIN_PLAYERS } from "@/lib/stats/estimate";
import { viewHref } from "@/lib/view";

const KB = 1024;

type StateFigures = {
  /** Of the active players' last 7 values. */
  surprises: number;
  tier3: number;
  surprisedPlayers: number;
  /** Of all states. */
  largestBytes: number;
};

function surpriseAssessment(
  { surprises, tier3, surprisedPlayers }: StateFigures,
  limits: Limits,
): Assessment {
  if (surprises < limits.alertMinimumSample || surprisedPlayers < MIN_PLAYERS)
    return unknown(
      `Needs ${plural(limits.alertMinimumSample, "surprise")} from ${MIN_PLAYERS} active players.`,
    );
  return {
    state: stateAgainst(tier3 / surprises, limits.alertTier3Share),
    detail: `${formatShare(tier3 / surprises)} of the active players’ latest ${formatCount(surprises)} surprises.`,
  };
}

export function stateReadings(figures: StateFigures, limits: Limits): Evaluation[] {
  const maxBytes = Math.floor(limits.alertStateKb * KB);
  return [
    {
      condition: "surprises",
      level: "warning",
      title: `Tier-3 surprises above ${formatTick("share", limits.alertTier3Share)}`,
      href: "/population",
      limit: "alertTier3Share",
      ...surpriseAssessment(figures, limits),
    },
    {
      condition: "state-size",
      level: "warning",
      title: `A state above ${formatTick("number", limits.alertStateKb)} KB`,
      href: viewHref("/players", { minBytes: maxBytes + 1 }),
      limit: "alertStateKb",
      state: stateAgainst(figures.largestBytes, maxBytes),
      detail: `The largest state is ${formatPoints(figures.largestBytes / KB)} KB.`,
    },
  ];
}
