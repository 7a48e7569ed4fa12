import type { ReactNode } from "react";
import { Swatch } from "@/components/ui/swatch";
import { cohortColor } from "@/lib/colors";

export function CohortName({ cohort }: { cohort: string }): ReactNode {
  return (
    <span className="inline-flex items-center gap-1.5">
      <Swatch color={cohortColor(cohort)} />
      {cohort}
    </span>
  );
}
