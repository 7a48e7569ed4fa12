import type { ReactNode } from "react";
import { SCORER_COLORS } from "@/lib/colors";

export function Logo(): ReactNode {
  return (
    <span className="flex items-center gap-2 font-semibold text-[0.9375rem] tracking-tight">
      <svg viewBox="0 0 32 32" className="size-5" aria-hidden="true">
        <rect x="11" y="11" width="19" height="19" rx="5" fill={SCORER_COLORS.deterministic} />
        <rect x="2" y="2" width="21" height="21" rx="5" fill={SCORER_COLORS.bayesian} />
      </svg>
      Shadowboard
    </span>
  );
}
