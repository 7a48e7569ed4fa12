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

export function decodeSegment(code: number, cohorts: string[]): Segment {
  const experienceSlot = Math.floor(code / METRICS.length);
  const chapterSlot = Math.floor(experienceSlot / EXPERIENCES.length);
  return {
    metric: METRICS[code % METRICS.length]!,
    experience: EXPERIENCES[experienceSlot % EXPERIENCES.length]!,
    chapter: chapterSlot % CHAPTER_SLOTS,
    cohort: cohorts[Math.floor(chapterSlot / CHAPTER_SLOTS)]!,
  };
}
