"use client";

import { Info } from "lucide-react";
import { type ReactNode, useId } from "react";

/** An explanation one click away, in the browser's own popover. */
export function Definition({ term, children }: { term: string; children: ReactNode }): ReactNode {
  const id = useId();
  return (
    <>
      <button
        type="button"
        popoverTarget={id}
        aria-label={`About ${term}`}
        data-screen-only
        className="relative -my-1 inline-grid size-6 shrink-0 place-items-center rounded-full text-muted/70 hover:text-ink print:hidden"
      >
        <Info size={13} />
      </button>
      <span id={id} popover="auto" className="floating definition">
        {children}
      </span>
    </>
  );
}
