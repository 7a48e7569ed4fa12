import { CHAPTER_NAMES, EXPERIENCE_BANDS, isChapter, METRICS } from "@/lib/game";
import { upperFirst } from "@/lib/phrases";
import { recordOf } from "@/lib/records";
import type { Verdict } from "@/lib/verdict";

/** "very_slow" as "Very slow". */
export function humanize(name: string): string {
  return upperFirst(name).replaceAll("_", " ");
}

export const METRIC_LABELS = recordOf(METRICS, humanize);

export const SCORER_LABELS = { deterministic: "Deterministic", bayesian: "Bayesian" };

export const VERDICT_LABELS: Record<Verdict, string> = { pass: "Pass", fail: "Fail", undecided: "Undecided" };

export function chapterLabel(chapter: number | null): string {
  return isChapter(chapter) ? `${chapter} ${CHAPTER_NAMES[chapter]}` : "Unknown";
}

export function experienceLabel(experience: string): string {
  return EXPERIENCE_BANDS.find(({ id }) => id === experience)?.label ?? "Unknown";
}

/** A band as it reads inside a sentence. */
export function experienceWords(experience: string): string {
  const band = EXPERIENCE_BANDS.find(({ id }) => id === experience);
  if (!band) return "where the message count is unknown";
  if (band.first === 1) return `in a player's first ${band.last} messages`;
  return Number.isFinite(band.last)
    ? `in a player's messages ${band.first} to ${band.last}`
    : `after a player's first ${band.first - 1} messages`;
}
