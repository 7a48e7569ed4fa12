import type { Metric } from "@/lib/game";
import type { MessageSelection } from "@/lib/messages/selection";
import type { ReportScope } from "@/lib/report-scope";
import type { LogId } from "@/lib/summaries/log-row";
import type { Period } from "@/lib/time/period";

/** Values are null where they are unusable. The scores are those of the report's metric. */
export type ListedMessage = {
  id: LogId;
  userId: string;
  at: string;
  chapter: number | null;
  cohort: string;
  totalMessages: number | null;
  deterministic: number | null;
  bayesian: number | null;
  difference: number | null;
  latency: number | null;
  /** What was stored in place of an unusable value, such as "Bayesian score is NaN". */
  problems: string[];
};

export type MessagesReport = ReportScope & {
  selection: MessageSelection;
  metric: Metric;
  answer: string;
  /** The same count as the mark that led here. */
  total: number;
  /** With `compare=previous`. */
  previous: { period: Period; total: number } | null;
  /** How many of them are newer than this page. */
  offset: number;
  /** Newest first. */
  messages: ListedMessage[];
  /** Pass it as `after` for the next page. */
  next: string | null;
  /** Pass it as `before` for the page of newer messages. */
  newer: string | null;
};
