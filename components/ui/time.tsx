"use client";

import type { ReactNode } from "react";
import { useDisplay } from "@/components/ui/display";
import { formatDateTime } from "@/lib/time/format";

/** A moment, in the reporting time zone. */
export function Time({ at }: { at: number | string | Date }): ReactNode {
  const { timeZone } = useDisplay();
  const date = new Date(at);
  return (
    <time dateTime={date.toISOString()} className="whitespace-nowrap">
      {formatDateTime(date.getTime(), timeZone)}
    </time>
  );
}
