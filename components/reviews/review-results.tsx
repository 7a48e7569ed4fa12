import type { ReactNode } from "react";
import { BreakdownPanel } from "@/components/reviews/breakdown-panel";
import { SamplePanel } from "@/components/reviews/sample-panel";
import { PanelGrid } from "@/components/ui/panel";
import type { ReviewsReport } from "@/lib/reviews/report";
import { SAMPLES } from "@/lib/reviews/samples";

export function ReviewResults({ samples }: Pick<ReviewsReport, "samples">): ReactNode {
  return (
    <>
      <PanelGrid>
        {SAMPLES.map((sample) => (
          <SamplePanel key={sample} sample={sample} preferences={samples[sample]} />
        ))}
      </PanelGrid>
      <details>
        <summary className="w-fit font-medium text-muted hover:text-ink">
          Each metric within each chapter
        </summary>
        <div className="mt-3 flex flex-col gap-4">
          {SAMPLES.map((sample) => (
            <BreakdownPanel key={sample} sample={sample} preferences={samples[sample]} />
          ))}
        </div>
      </details>
    </>
  );
}
