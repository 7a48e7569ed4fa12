import type { ReactNode } from "react";
import { ComparisonTable } from "@/components/tuning/comparison-table";
import { FitForm } from "@/components/tuning/fit-form";
import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import type { FitReport, ScenarioReport } from "@/lib/tuning/report";
import { scenarioHref } from "@/lib/tuning/scenario";

type Props = { report: ScenarioReport; fit?: FitReport; error?: string };

export function FitPanel({ report: { before, filters }, fit, error }: Props): ReactNode {
  const proposal = fit?.summary.length ? fit : undefined;
  return (
    <Panel
      title="Fit"
      summary="Finds a small scenario by itself, starting from the scorer as logged."
      definition="The players are split into five folds, and each fold is rescored by a scenario that was fitted to the other four. A scenario is proposed only if that clearly serves the aim. The proposal itself is fitted to everyone, so once you use it, Before and after may flatter it a little."
      wide
    >
      <div className="grid items-start gap-4 md:grid-cols-2">
        <div className="flex flex-col items-start gap-3">
          <FitForm missed={before.missed} />
          {error && <Notice tone="bad">{error}</Notice>}
          {fit && (
            <p role="status" className="font-medium normal-nums">
              {fit.answer}
            </p>
          )}
          {proposal && (
            <>
              <ol className="list-decimal pl-5">
                {[...new Set(proposal.summary)].map((line) => (
                  <li key={line}>{line}</li>
                ))}
              </ol>
              <ButtonLink variant="primary" href={scenarioHref(filters, proposal.scenario)}>
                Use this scenario
              </ButtonLink>
            </>
          )}
        </div>
        {proposal ? (
          <ComparisonTable label="On held-out players" criteria={proposal.heldOut.criteria} />
        ) : (
          <p className="text-muted">
            For the least gap, it looks for offsets and scales. For the fewest premature thresholds, it also
            gives each chapter a margin, and keeps missed thresholds under a cap.
          </p>
        )}
      </div>
    </Panel>
  );
}
