import { DECISION_LABELS, withoutPlayerIds } from "@/lib/decisions/record";
import { plural } from "@/lib/format";
import { rolloutHref } from "@/lib/rollouts/rollout";
import type { RolloutSummary } from "@/lib/rollouts/summary";
import { STATUS_LABELS } from "@/lib/rollouts/wording/lifecycle";
import type { GateSummary, Statement, StatusReport } from "@/lib/status/report";
import { formatDate, formatDay } from "@/lib/time/format";

// The status in words. The page, the command, the Markdown and the weekly post all say these.

export type Section = { title: string; statements: Statement[]; empty: string };

/** Slack refuses a section of over 3,000 characters, and escaping adds some. */
const POST_LENGTH = 2_600;

function rolloutStatement({ phase, status, players, advice }: RolloutSummary): Statement {
  const state = `${STATUS_LABELS[status].toLowerCase()}, ${plural(players, "player")}`;
  return { text: `Phase ${phase} (${state}). ${advice.sentence}`, href: rolloutHref(phase) };
}

function gateStatement({ gate, answer, decision }: GateSummary, timeZone: string): Statement {
  const signed = decision
    ? ` Signed “${DECISION_LABELS[decision.decision]}” on ${formatDate(Date.parse(decision.signedAt), timeZone)}.`
    : "";
  return { text: answer + signed, href: `/gates/${gate}` };
}

export function risksSection(risks: Statement[]): Section {
  return {
    title: "Risks",
    statements: risks,
    empty: "No alert is firing, and no active player is over the safety limit.",
  };
}

export function rolloutsSection(rollouts: RolloutSummary[]): Section {
  return { title: "Rollouts", statements: rollouts.map(rolloutStatement), empty: "No rollout has begun." };
}

export function statusSections({
  next,
  gates,
  rollouts,
  risks,
  findings,
  changes,
  status,
}: StatusReport): Section[] {
  return [
    {
      title: "Next decision",
      statements: [{ text: `${next.text} ${next.timing}`.trim(), href: next.href }],
      empty: "",
    },
    risksSection(risks),
    rolloutsSection(rollouts),
    { title: "Gates", statements: gates.map((gate) => gateStatement(gate, status.timeZone)), empty: "" },
    { title: "Top findings", statements: findings, empty: "Nothing stands out in the last 28 days." },
    { title: "What changed this week", statements: changes, empty: "Nothing was logged or changed." },
  ];
}

export function statusTitle({ today }: StatusReport): string {
  return `Bayesian scorer: status on ${formatDay(today)}`;
}

function linesOf({ statements, empty }: Section, write: (statement: Statement) => string): string[] {
  return statements.length === 0 ? [empty] : statements.map((statement) => `- ${write(statement)}`);
}

export function statusParagraphs(report: StatusReport): string[] {
  return [
    `${statusTitle(report)}\n${report.answer}`,
    ...statusSections(report).map((section) =>
      [section.title, ...linesOf(section, ({ text }) => text)].join("\n"),
    ),
  ];
}

/** Names of cohorts and releases are users' text. An underscore inside a word is no markup. */
function escaped(text: string): string {
  return text.replace(/\s+/g, " ").replace(/[\\`*[\]<>&~|$@]|(?<![a-z\d])_|_(?![a-z\d])/gi, "\\$&");
}

/** Statements link to their evidence if `origin` says where the dashboard is. */
export function statusMarkdown(report: StatusReport, origin: string | undefined): string {
  const write = ({ text, href }: Statement): string =>
    origin ? `${escaped(text)} [Details](<${origin}${href}>)` : escaped(text);
  return [
    `# ${statusTitle(report)}${report.status.simulated ? " (simulated data)" : ""}`,
    `**${escaped(report.answer)}**`,
    ...statusSections(report).flatMap((section) => [
      `## ${section.title}`,
      linesOf(section, write).join("\n"),
    ]),
  ].join("\n\n");
}

/** What matters most comes first, so a long one loses its last lines. */
export function statusPost(report: StatusReport): string {
  const text = withoutPlayerIds(statusParagraphs(report).join("\n\n"), []);
  return text.length <= POST_LENGTH ? text : `${text.slice(0, text.lastIndexOf("\n", POST_LENGTH))}\n…`;
}
