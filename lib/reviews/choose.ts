import type { Chapter } from "@/lib/game";
import type { Reason } from "@/lib/reviews/case";

/** How many unrated cases are kept waiting: for each chapter and kind of disagreement, but for the random sample in all. */
export const QUOTAS = { threshold: 5, divergence: 10, random: 30 };

/** One player in one chapter. */
export type Subject = { userId: string; chapter: Chapter };
export type Choice = Subject & { reason: Reason };

/** A case that is in the queue and not retired. */
type Queued = Subject & { rated: boolean; drawn: boolean };

export function nameOf({ userId, chapter }: Subject): string {
  return `${userId} ${chapter}`;
}

/** Takes from `shuffled` until the quota is waiting. Being an extreme, or rated as one, changes nobody's chance. */
export function drawAtRandom(shuffled: Subject[], queued: Queued[]): Choice[] {
  const known = new Map(queued.map((item) => [nameOf(item), item]));
  const drawn: Choice[] = [];
  let waiting = queued.filter((item) => item.drawn && !item.rated).length;
  for (const subject of shuffled) {
    if (waiting >= QUOTAS.random) break;
    const earlier = known.get(nameOf(subject));
    if (earlier?.drawn) continue;
    if (!earlier?.rated) waiting++;
    drawn.push({ ...subject, reason: "random" });
  }
  return drawn;
}
