import type { Metric } from "@/lib/game";
import type { MessageFilters, MessageSelection } from "@/lib/messages/selection";
import type { ReportScope } from "@/lib/report-scope";
import type { Period } from "@/lib/time/period";

/** Values are null where they are unusable. The scores are those of the report's metric. */
export type ListedMessage = {
  id: number;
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

export type MessagesReport = Omit<ReportScope, "filters"> & {
  filters: MessageFilters;
  selection: MessageSelection;
  metric: Metric;
  answer: string;
  /** The same count as the mark that led here. */
  total: number;
  /** With `compare=previous`, unless the list is of one hour. */
  previous: { period: Period; total: number } | null;
  /** Newest first. A page can be short, even empty, and still have a next one. */
  messages: ListedMessage[];
  /** Pass it as `after` for the next page. */
  next: string | null;
};
