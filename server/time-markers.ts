import type { TimeMarker } from "@/lib/time/marker";
import { viewHref } from "@/lib/view";
import type { Context } from "@/server/context";
import { noteMarkers } from "@/server/notes/read-notes";
import { rolloutMarkers } from "@/server/rollouts/markers";
import { readStatus } from "@/server/summaries/status";

async function releaseMarkers(context: Context): Promise<TimeMarker[]> {
  const { releases } = await readStatus(context);
  return releases.map(({ name, at }) => ({
    at,
    label: name,
    kind: "release",
    href: viewHref("/releases", { after: name }),
  }));
}

const SOURCES: ((context: Context) => Promise<TimeMarker[]>)[] = [
  noteMarkers,
  rolloutMarkers,
  releaseMarkers,
];

/** What every time chart marks. Read on each page load, so a source must be cheap. */
export async function timeMarkers(context: Context): Promise<TimeMarker[]> {
  const markers = await Promise.all(SOURCES.map((source) => source(context)));
  return markers.flat();
}
