"use client";

import { Info } from "lucide-react";
import type { ReactNode } from "react";
import { Popover } from "@/components/ui/popover";

/** An explanation one click away. */
export function Definition({ term, children }: { term: string; children: ReactNode }): ReactNode {
  return (
    <Popover
      aria-label={`About ${term}`}
      icon={<Info size={13} />}
      className="-my-1 inline-grid align-middle size-6 shrink-0 place-items-center rounded-full text-muted/70 hover:text-ink print:hidden"
      look="w-80 p-3"
    >
      {children}
    </Popover>
  );
}
