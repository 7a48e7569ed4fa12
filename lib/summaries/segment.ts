import { CHAPTERS, EXPERIENCE_BANDS, type Experience, METRICS, type Metric } from "@/lib/game";

export const EXPERIENCES: Experience[] = ["unknown", ...EXPERIENCE_BANDS.map((band) => band.id)];
/** Chapters 1–5 and the unknown one, which is 0. */
export const CHAPTER_SLOTS: number = CHAPTERS.length + 1;

/** What a summary can be filtered by. A part that is not split by one of these leaves it at its first value. */
export type Segment = { chapter: number; cohort: string; experience: Experience; metric: Metric };

/** `cohort` counts through the slice's own list. Add a metric's position in `METRICS` to get that metric's code. */
export function segmentCode(cohort: number, chapter: number, experience: Experience): number {
  const experienceSlot =
    (cohort * CHAPTER_SLOTS + chapter) * EXPERIENCES.length + EXPERIENCES.indexOf(experience);
  return experienceSlot * METRICS.length;
}

/** The code that a segment has in a slice with these cohorts. */
export function codeAmong(cohorts: string[], { cohort, chapter, experience, metric }: Segment): number {
  return segmentCode(cohorts.indexOf(cohort), chapter, experience) + METRICS.indexOf(metric);
}

export function metricOf(code: number): Metric {
  return METRICS[code % METRICS.length]!;
}

export function experienceIn(code: number): Experience {
  return EXPERIENCES[Math.floor(code / METRICS.length) % EXPERIENCES.length]!;
}

export function chapterOf(code: number): number {
  return Math.floor(code / (METRICS.length * EXPERIENCES.length)) % CHAPTER_SLOTS;
}

export function cohortOf(code: number, cohorts: string[]): string {
  return cohorts[Math.floor(code / (METRICS.length * EXPERIENCES.length * CHAPTER_SLOTS))]!;
}
