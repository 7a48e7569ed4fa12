import type { ReactNode } from "react";
import { ABSENT } from "@/lib/format";
import type { Parsed } from "@/lib/state/reading";

/** Why a value cannot be drawn, or false if it can. */
export function whyMissing(reading: Parsed<unknown>): string | false {
  if (reading.status === "present") return false;
  return reading.status === "absent"
    ? "This state does not have this section yet."
    : `Left out as damaged: it ${reading.why}.`;
}

export function readingText<Value>(reading: Parsed<Value>, show: (value: Value) => ReactNode): ReactNode {
  if (reading.status === "present") return show(reading.value);
  return reading.status === "damaged" ? "Damaged" : ABSENT;
}
