import type { PlayerBrief } from "@/lib/players/list";
import type { ActiveWindow } from "@/lib/population/active";
import type { PopulationFigures } from "@/lib/population/figures";
import type { Group } from "@/lib/population/groups";
import type { ReportScope } from "@/lib/report-scope";
import { quotient } from "@/lib/stats/quotient";
import type { Bucket } from "@/lib/time/period";
import type { Filters } from "@/lib/view";

/** The figures that are followed by chapter and over time. */
export type Outline = Pick<
  PopulationFigures,
  "players" | "emotions" | "engagement" | "highTension" | "overSafetyLimit"
> & {
  beliefs: Record<"mood" | "pattern", Record<string, number> | null>;
  composite: number | null;
  tier3Share: number | null;
};

/** Always of the players who were active in the 7 days before it was taken. */
export type DatedOutline = Outline & { takenAt: string };

/** `snapshot` is null for a day on which none was taken. */
export type TrendDay = Bucket & { snapshot: DatedOutline | null };

export type PopulationFilters = Filters & { active?: ActiveWindow; shares?: ShareKind };

export type PopulationReport = ReportScope &
  PopulationFigures & {
    filters: PopulationFilters;
    answer: string;
    active: { window: ActiveWindow; start: string; end: string };
    /** Every state, active or not, whatever the filters. */
    states: number;
    /** Those of `states` that are marked as archived. */
    archived: number;
    /** Those that a player is in at present. */
    cohorts: string[];
    /** Chapter 0 is the unknown one. */
    byChapter: (Outline & { chapter: number })[];
    moodByPattern: Record<Group<"mood">, Record<Group<"pattern">, number>>;
    /** The first of the `highTension` players. */
    tensest: PlayerBrief[];
    trend: TrendDay[];
    /** Why past days have no snapshot under these filters. */
    trendReason: string | null;
    previousTrend: TrendDay[] | null;
  };

export function outlineOf(figures: PopulationFigures): Outline {
  const { players, emotions, engagement, highTension, overSafetyLimit, beliefs } = figures;
  return {
    players,
    emotions,
    engagement,
    highTension,
    overSafetyLimit,
    beliefs: { mood: beliefs.mood.mean, pattern: beliefs.pattern.mean },
    composite: figures.measures.composite.mean,
    tier3Share: figures.surpriseTiers[3].share,
  };
}

export function lastSnapshot(trend: TrendDay[]): DatedOutline | null {
  return trend.findLast((day) => day.snapshot)?.snapshot ?? null;
}

/** A group's share can be that of the players in it, or the average probability. */
export type ShareKind = "players" | "belief";

export function shareIn(
  outline: Outline | null,
  by: "mood" | "pattern",
  group: Group,
  kind: ShareKind,
): number | null {
  if (!outline) return null;
  if (kind === "belief") return outline.beliefs[by]?.[group] ?? null;
  const counts: Partial<Record<Group, number>> = by === "mood" ? outline.emotions : outline.engagement;
  return quotient(counts[group] ?? 0, outline.players);
}
