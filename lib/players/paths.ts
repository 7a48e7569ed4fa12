import { METRICS, type Metric } from "@/lib/game";
import { countBefore, gapsOf, type PlayerLog } from "@/lib/players/history";
import { recordOf } from "@/lib/records";
import { toUnits } from "@/lib/summaries/reading";
import type { TimeMarker } from "@/lib/time/marker";

/** One metric's scores at the messages worth drawing. Chapter 0 is the unknown one. */
export type Path = Pick<PlayerLog, "id" | "at" | "chapter"> &
  Record<"deterministic" | "bayesian", (number | null)[]>;

/** `messages` counts those in the zoom, of which a long path keeps only some. */
export type Paths = { messages: number; metrics: Record<Metric, Path> };

export type Zoom = { since?: number; until?: number };

const STRETCHES = 60;
/** The lowest and highest of each scorer, and the widest gap. */
const KEPT_A_STRETCH = 5;
export const MAX_PATH_POINTS: number = STRETCHES * KEPT_A_STRETCH + 2;

const MAX_CHAPTER_MARKERS = 20;

/** The positions of the least and the greatest usable value, which are the first position if there is none. */
function extremes(values: number[], from: number, to: number): [least: number, greatest: number] {
  let [least, greatest] = [from, from];
  for (let index = from; index < to; index++) {
    const value = values[index]!;
    if (value < 0) continue;
    if (value < values[least]! || values[least]! < 0) least = index;
    if (value > values[greatest]!) greatest = index;
  }
  return [least, greatest];
}

function positionsToDraw(history: PlayerLog, metric: Metric, from: number, to: number): number[] {
  if (to - from <= MAX_PATH_POINTS) return Array.from({ length: to - from }, (_, index) => from + index);
  const gaps = gapsOf(history, metric);
  const edge = (stretch: number): number => from + Math.floor(((to - from) * stretch) / STRETCHES);
  const kept = [from, to - 1];
  for (let stretch = 0; stretch < STRETCHES; stretch++) {
    const [start, end] = [edge(stretch), edge(stretch + 1)];
    kept.push(
      ...extremes(history[`deterministic.${metric}`], start, end),
      ...extremes(history[`bayesian.${metric}`], start, end),
      extremes(gaps, start, end)[1],
    );
  }
  return [...new Set(kept)].sort((a, b) => a - b);
}

/** Thins a long history without losing any stretch's extremes. Both ends of the zoom are included. */
export function pathsOf(history: PlayerLog, { since, until }: Zoom = {}): Paths {
  const from = since === undefined ? 0 : countBefore(history, since);
  const to = Math.max(from, until === undefined ? history.at.length : countBefore(history, until + 1));
  const metrics = recordOf(METRICS, (metric) => {
    const positions = positionsToDraw(history, metric, from, to);
    const pick = <Value>(column: Value[]): Value[] => positions.map((position) => column[position]!);
    return {
      id: pick(history.id),
      at: pick(history.at).map(Math.floor),
      chapter: pick(history.chapter),
      deterministic: pick(history[`deterministic.${metric}`]).map(toUnits),
      bayesian: pick(history[`bayesian.${metric}`]).map(toUnits),
    };
  });
  return { messages: to - from, metrics };
}

export function chapterMarkers({ chapter, at }: PlayerLog): TimeMarker[] {
  const markers: TimeMarker[] = [];
  let previous = 0;
  for (let index = 0; index < chapter.length && markers.length < MAX_CHAPTER_MARKERS; index++) {
    const present = chapter[index] || previous;
    if (previous && present !== previous)
      markers.push({ at: Math.floor(at[index]!), label: `Chapter ${present}`, kind: "event" });
    previous = present;
  }
  return markers;
}
