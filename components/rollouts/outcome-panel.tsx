import type { ReactNode } from "react";
import { IntervalPlot } from "@/components/charts/interval-plot";
import { Panel } from "@/components/ui/panel";
import { VerdictBadge } from "@/components/ui/verdict-badge";
import { cohortColor } from "@/lib/colors";
import { formatAs, formatP, formatShare } from "@/lib/format";
import type { OutcomeName } from "@/lib/rollouts/results";
import { changeFormat, OUTCOME_LABELS, type OutcomeRow } from "@/lib/rollouts/wording/outcomes";
import { combineVerdicts } from "@/lib/verdict";

const INTERVAL_NOTE =
  "The bar is a sequential 95% interval of the change from control: it stays valid however often you look.";

function Footnote({
  row: { cohort, p, chanceToBeat, judgement, change },
  named,
}: {
  row: OutcomeRow;
  named: boolean;
}): ReactNode {
  const undecided = judgement?.reason !== change.reason && judgement?.reason;
  if (p === null) return null;
  return (
    <div className="flex flex-wrap justify-between gap-x-6 text-xs">
      {undecided && <p className="first-letter:uppercase">{undecided}.</p>}
      <p className="text-muted">
        {named && `${cohort}: `}
        {formatShare(chanceToBeat)} chance to beat control · fixed-horizon p {formatP(p)}
      </p>
    </div>
  );
}

function emptiness(rows: OutcomeRow[], counted: string): string | undefined {
  if (rows.length === 0) return "Control is the only arm.";
  return rows.every(({ change }) => change.value === null)
    ? `${rows[0]?.change.reason}. ${counted}`
    : undefined;
}

export function OutcomePanel({ name, rows }: { name: OutcomeName; rows: OutcomeRow[] }): ReactNode {
  const { label, definition, counted, format } = OUTCOME_LABELS[name];
  const verdicts = rows.flatMap(({ judgement }) => judgement?.verdict ?? []);
  const limit = rows[0]?.judgement?.limit.value;
  return (
    <Panel
      id={name}
      title={label}
      definition={`${definition} ${INTERVAL_NOTE}`}
      wide={limit !== undefined}
      actions={verdicts.length > 0 && <VerdictBadge verdict={combineVerdicts(verdicts)} />}
      empty={emptiness(rows, counted)}
    >
      <IntervalPlot
        label={label}
        format={changeFormat(name)}
        limit={limit ? { value: limit, label: "Margin" } : undefined}
        axisLabel="Change from control"
        rows={rows.map(({ cohort, control, treatment, change, judgement }) => ({
          label: cohort,
          note:
            treatment === null
              ? undefined
              : `${formatAs(format, treatment)} against ${formatAs(format, control)}`,
          estimate: change,
          color: cohortColor(cohort),
          verdict: rows.length > 1 ? judgement?.verdict : undefined,
        }))}
      />
      {rows.map((row) => (
        <Footnote key={row.cohort} row={row} named={rows.length > 1} />
      ))}
    </Panel>
  );
}
