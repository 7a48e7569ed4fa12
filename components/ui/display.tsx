"use client";

import { createContext, type ReactNode, use } from "react";
import type { Status } from "@/lib/summaries/status";
import type { TimeMarker } from "@/lib/time/marker";

/** What the layout tells every chart, date and filter on the page. */
export type Display = {
  timeZone: string;
  simulated: boolean;
  markers: TimeMarker[];
  segments: string[];
  /** How this installation spells `shadowboard`. */
  command?: string;
} & Partial<Pick<Status, "releases" | "exclusions">>;

const PLAIN: Display = { timeZone: "UTC", simulated: false, markers: [], segments: [] };
const DisplayContext = createContext(PLAIN);

export function DisplayProvider({
  display = PLAIN,
  children,
}: {
  display?: Display;
  children: ReactNode;
}): ReactNode {
  return <DisplayContext value={display}>{children}</DisplayContext>;
}

export function useDisplay(): Display {
  return use(DisplayContext);
}
