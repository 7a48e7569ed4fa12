import type { TimeMarker } from "@/lib/time/marker";
import type { Context } from "@/server/context";
import { noteMarkers } from "@/server/notes/read-notes";

const SOURCES: ((context: Context) => Promise<TimeMarker[]>)[] = [noteMarkers];

/** What every time chart marks. Read on each page load, so a source must be cheap. */
export async function timeMarkers(context: Context): Promise<TimeMarker[]> {
  const markers = await Promise.all(SOURCES.map((source) => source(context)));
  return markers.flat();
}
