import type { ReactNode } from "react";
import { IntervalBar, placeOn } from "@/components/charts/interval-bar";
import { Definition } from "@/components/ui/definition";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import { PlayerLink } from "@/components/ui/player-link";
import { type Column, Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { VerdictBadge } from "@/components/ui/verdict-badge";
import { TONE_COLORS } from "@/lib/colors";
import { formatAs, formatCount, formatInterval, formatTick } from "@/lib/format";
import { asSentence } from "@/lib/phrases";
import { traitsOf } from "@/lib/rollouts/outcomes";
import type { RolloutReport } from "@/lib/rollouts/report";
import { describeCap, describeHarmedGroups } from "@/lib/rollouts/wording/notes";
import { changeOf, type OutcomeRow, outcomeRows } from "@/lib/rollouts/wording/outcomes";
import type { Interval } from "@/lib/stats/estimate";
import type { Verdict } from "@/lib/verdict";

export const VERDICT_COLORS: Record<Verdict, string> = {
  pass: TONE_COLORS.good,
  fail: TONE_COLORS.bad,
  undecided: TONE_COLORS.neutral,
};

const DEFINITION =
  "Each bar is a sequential 95% interval of the change, as a share of control: it stays valid however often you look. The dashed line is the margin. Changes are capped for outliers and adjusted for each player's past, and the raw change is neither.";

const REACHES = [0.1, 0.2, 0.4];
const WIDEST_REACH = 0.6;
const ACCOUNTS_SHOWN = 5;

/** What turns a change on the outcome's own scale into a share of control. */
function baseOf({ definition, control }: OutcomeRow): number | null {
  return traitsOf(definition).scale === "relative" ? 1 : Math.abs(control ?? 0) || null;
}

function bar(row: OutcomeRow, domain: Interval): ReactNode {
  const [base, { change, judgement }] = [baseOf(row), row];
  if (base === null || change.value === null) return null;
  return (
    <IntervalBar
      domain={domain}
      value={change.value / base}
      interval={change.interval && [change.interval[0] / base, change.interval[1] / base]}
      limit={judgement?.limit.value ? judgement.limit.value / base : undefined}
      color={judgement ? VERDICT_COLORS[judgement.verdict] : TONE_COLORS.absent}
    />
  );
}

function Axis({ domain }: { domain: Interval }): ReactNode {
  return (
    <svg
      aria-hidden="true"
      className="h-4 w-full overflow-visible"
      fontSize={11}
      textAnchor="middle"
      fill="currentColor"
    >
      {[-1, -0.5, 0, 0.5, 1].map((step) => (
        <text key={step} x={placeOn(domain, step * domain[1])} y={12}>
          {formatTick("relative", step * domain[1])}
        </text>
      ))}
    </svg>
  );
}

function roleText(
  { role, judgement, changeFormat, name }: OutcomeRow,
  { criteria, realSkips }: RolloutReport,
): string {
  const parts = [
    name === criteria.goal && "Goal",
    role === "guardrail" && `Guardrail, margin ${formatAs(changeFormat, judgement?.limit.value)}`,
    role === "watched" && "Watched",
    name === "skip_spread" && (realSkips ? "real skips" : "estimated from states"),
  ];
  return parts.filter(Boolean).join(" · ");
}

function columnsOf(rows: OutcomeRow[], report: RolloutReport): Column<OutcomeRow>[] {
  const ends = rows
    .filter(({ definition }) => definition.kind !== "skip_spread")
    .flatMap((row) => (row.change.interval ?? []).map((end) => Math.abs(end / (baseOf(row) ?? 1))));
  const reach = REACHES.find((each) => each >= Math.max(0, ...ends)) ?? WIDEST_REACH;
  const domain: Interval = [-reach, reach];
  const arm = (header: string, side: "control" | "treatment"): Column<OutcomeRow> => ({
    ...{ header, align: "right", value: (row: OutcomeRow) => row[side] },
    cell: (row: OutcomeRow) => formatAs(traitsOf(row.definition).format, row[side]),
  });
  const rawOf = ({ definition, raw }: OutcomeRow): number | null => raw && changeOf(definition, raw).value;
  return [
    {
      header: "Outcome",
      value: (row) => row.label,
      cell: (row) => (
        <div className="min-w-36">
          <span className="font-medium">{row.label}</span>
          <Definition term={row.label}>
            {traitsOf(row.definition).description} {traitsOf(row.definition).counted}
          </Definition>
          <small>{roleText(row, report)}</small>
        </div>
      ),
    },
    {
      header: "Verdict",
      value: ({ judgement }) => judgement?.verdict,
      cell: ({ judgement }) => judgement && <VerdictBadge verdict={judgement.verdict} />,
    },
    {
      header: "Change",
      align: "right",
      value: ({ change }) => change.value,
      cell: ({ change, changeFormat }) => (
        <>
          <span className="font-medium">{formatAs(changeFormat, change.value)}</span>
          <small>{change.interval ? formatInterval(change.interval, changeFormat) : "No interval yet"}</small>
        </>
      ),
    },
    { header: "Low", csvOnly: true, value: ({ change }) => change.interval?.[0] },
    { header: "High", csvOnly: true, value: ({ change }) => change.interval?.[1] },
    {
      header: "As a share of control",
      width: 44,
      heading: <Axis domain={domain} />,
      cell: (row) => bar(row, domain),
    },
    arm("Control", "control"),
    arm("Treatment", "treatment"),
    {
      header: "Raw change",
      align: "right",
      value: rawOf,
      cell: (row) => formatAs(row.changeFormat, rawOf(row)),
    },
  ];
}

export function OutcomesTable({ report }: { report: RolloutReport }): ReactNode {
  const rows = outcomeRows(report);
  const { cap, withheld } = report;
  const reasons = withheld ? [] : rows.filter(({ judgement }) => judgement?.reason);
  return (
    <Panel
      flush
      id="outcomes"
      title="Outcomes"
      definition={DEFINITION}
      empty={rows.length === 0 && "Control is the only arm."}
    >
      <Table
        label="Outcomes"
        columns={columnsOf(rows, report)}
        rows={rows}
        rowKey={(row) => `${row.name} ${row.cohort}`}
      />
      <div className="wrap-anywhere border-t px-4 py-2 text-muted text-xs empty:hidden">
        {reasons.map(({ name, cohort, label, judgement }) => (
          <p key={`${name} ${cohort}`}>{asSentence(`${label}: ${judgement?.reason}`)}</p>
        ))}
        {cap.players > 0 && (
          <p>
            {describeCap(cap)} {cap.accounts.length > 0 && "The busiest:"}
            {cap.accounts.slice(0, ACCOUNTS_SHOWN).map(({ userId, cohort, messages }, index) => (
              <span key={userId}>
                {index > 0 && ","} <PlayerLink id={userId} /> ({formatCount(messages)} in {cohort})
              </span>
            ))}
          </p>
        )}
      </div>
    </Panel>
  );
}

export function ResultNotices({
  report,
  href,
}: {
  report: RolloutReport;
  href: (tab: string) => string;
}): ReactNode {
  const { criteriaChangedAt } = report.rollout;
  const [harmed, isAdvised] = [describeHarmedGroups(report), report.advice.action === "review_group"];
  return (
    <>
      {criteriaChangedAt !== null && (
        <Notice tone="warn" title="The goal or the guardrails were changed after the start.">
          The last change was on <Time at={criteriaChangedAt} />, when results could already be seen.{" "}
          <Link href={href("setup")} className="link">
            See the history
          </Link>
        </Notice>
      )}
      {harmed.length > 0 && !isAdvised && (
        <Notice tone="bad" title="One group is harmed.">
          {harmed[0]}{" "}
          <Link href={href("groups")} className="link">
            See the groups
          </Link>
        </Notice>
      )}
    </>
  );
}
