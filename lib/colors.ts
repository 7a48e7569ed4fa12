import { CONTROL_COHORT, type Metric, UNASSIGNED_COHORT } from "@/lib/game";

/** Hues after Okabe and Ito, which stay apart for colour-blind readers. The stylesheet tunes each theme. */
const HUES = ["blue", "orange", "green", "pink", "sky", "red", "violet", "yellow"] as const;

function hue(name: (typeof HUES)[number] | "brown" | "slate" | "grey"): string {
  return `var(--hue-${name})`;
}

export function seriesColor(index: number): string {
  return hue(HUES[index % HUES.length] ?? "grey");
}

export const SCORER_COLORS = { deterministic: hue("orange"), bayesian: hue("blue") };

export const METRIC_COLORS: Record<Metric, string> = {
  composite: hue("violet"),
  intimacy: hue("pink"),
  passion: hue("red"),
  trust: hue("sky"),
  secureness: hue("green"),
};

export const TONE_COLORS = {
  accent: hue("blue"),
  good: hue("green"),
  warn: hue("orange"),
  bad: hue("red"),
  neutral: hue("slate"),
  absent: hue("grey"),
};

const MOOD_COLORS = new Map([
  ["content", hue("green")],
  ["playful", hue("sky")],
  ["anxious", hue("yellow")],
  ["guarded", hue("pink")],
  ["confrontational", hue("red")],
  ["withdrawn", hue("violet")],
  ["other", hue("slate")],
]);

export function moodColor(mood: string): string {
  return MOOD_COLORS.get(mood) ?? TONE_COLORS.absent;
}

/** Patterns are shown beside moods, so they share no hue with them, except where they share a name. */
const PATTERN_COLORS = new Map([
  ["responsive", hue("blue")],
  ["hyperactive", hue("orange")],
  ["withdrawn", moodColor("withdrawn")],
  ["inconsistent", hue("brown")],
]);

export function patternColor(pattern: string): string {
  return PATTERN_COLORS.get(pattern) ?? TONE_COLORS.absent;
}

const TREATMENT_HUES = ["blue", "green", "pink", "violet", "red", "sky"] as const;

/** Depends on the name alone. Names such as phase2 and phase3 get neighbours in the list. */
export function cohortColor(cohort: string): string {
  if (cohort === CONTROL_COHORT) return SCORER_COLORS.deterministic;
  if (cohort === UNASSIGNED_COHORT) return TONE_COLORS.absent;
  const sum = [...cohort].reduce((total, letter) => total + letter.charCodeAt(0), 0);
  return hue(TREATMENT_HUES[sum % TREATMENT_HUES.length] ?? "blue");
}
