"use client";

import { createContext, type ReactNode, use } from "react";
import type { TimeMarker } from "@/lib/time/marker";

/** What the layout tells every chart and date on the page. */
export type Display = { timeZone: string; simulated: boolean; markers: TimeMarker[] };

const DisplayContext = createContext<Display>({ timeZone: "UTC", simulated: false, markers: [] });

export function DisplayProvider({ display, children }: { display: Display; children: ReactNode }): ReactNode {
  return <DisplayContext value={display}>{children}</DisplayContext>;
}

export function useDisplay(): Display {
  return use(DisplayContext);
}
