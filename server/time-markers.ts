import type { TimeMarker } from "@/lib/time/marker";
import type { Context } from "@/server/context";
import { noteMarkers } from "@/server/notes/read-notes";
import { rolloutMarkers } from "@/server/rollouts/markers";

const SOURCES: ((context: Context) => Promise<TimeMarker[]>)[] = [noteMarkers, rolloutMarkers];

/** What every time chart marks. Read on each page load, so a source must be cheap. */
export async function timeMarkers(context: Context): Promise<TimeMarker[]> {
  const markers = await Promise.all(SOURCES.map((source) => source(context)));
  return markers.flat();
}
