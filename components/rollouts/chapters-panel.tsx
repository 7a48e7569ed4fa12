import type { ReactNode } from "react";
import { IntervalPlot, type IntervalRow } from "@/components/charts/interval-plot";
import { Panel } from "@/components/ui/panel";
import { cohortColor } from "@/lib/colors";
import { formatAs } from "@/lib/format";
import { chapterLabel } from "@/lib/labels";
import { LOG_OUTCOMES, type LogOutcome, type RolloutResults } from "@/lib/rollouts/results";
import { changeFormat, changeOf, OUTCOME_LABELS } from "@/lib/rollouts/wording/outcomes";
import type { Estimate } from "@/lib/stats/estimate";

const DEFINITION =
  "The chapter of each player's last message before the assignment, or else of their first after it. The intervals make no allowance for looking at several chapters, so take a lone one that stands out as a lead.";

function briefly(estimate: Estimate): Estimate {
  return estimate.interval ? estimate : { ...estimate, reason: estimate.reason.split(":")[0] ?? "" };
}

function rowsOf(name: LogOutcome, { chapters, treatments }: RolloutResults): IntervalRow[] {
  const { format } = OUTCOME_LABELS[name];
  return chapters.flatMap(({ chapter, outcomes }) =>
    Object.entries(outcomes[name])
      .filter(([, { control, treatment }]) => control || treatment)
      .map(([cohort, comparison]) => ({
        label: chapterLabel(chapter) + (treatments.length > 1 ? `: ${cohort}` : ""),
        note: `${formatAs(format, comparison.treatment)} against ${formatAs(format, comparison.control)}`,
        estimate: briefly(changeOf(name, comparison)),
        color: cohortColor(cohort),
      })),
  );
}

export function ChaptersPanel({ results }: { results: RolloutResults }): ReactNode {
  const plots = LOG_OUTCOMES.map((name) => ({ name, rows: rowsOf(name, results) })).filter(
    ({ rows }) => rows.length > 0,
  );
  return (
    <Panel
      wide
      title="By chapter at assignment"
      summary="Each outcome's change from control."
      definition={DEFINITION}
      empty={plots.length === 0 && "No messages yet."}
    >
      <div className="grid grid-cols-1 gap-x-10 gap-y-5 lg:grid-cols-2">
        {plots.map(({ name, rows }) => {
          const margin = Object.values(results.outcomes[name])[0]?.judgement?.limit.value;
          return (
            <div key={name}>
              <h3 className="mb-1 font-medium">{OUTCOME_LABELS[name].label}</h3>
              <IntervalPlot
                label={`${OUTCOME_LABELS[name].label} by chapter`}
                format={changeFormat(name)}
                rows={rows}
                limit={margin ? { value: margin, label: "Margin" } : undefined}
              />
            </div>
          );
        })}
      </div>
    </Panel>
  );
}
