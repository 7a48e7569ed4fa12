import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import type { Column } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { METRICS, type Metric } from "@/lib/game";
import { METRIC_LABELS, SCORER_LABELS } from "@/lib/labels";
import type { PlayerMessage } from "@/lib/players/messages";
import type { LogId } from "@/lib/summaries/log-row";

/** `messageHref` is the address of a message, up to its id. */
export type MessageView = { metric: Metric; chosen?: LogId; messageHref: string };

function When({ message: { id, at, url }, view }: { message: PlayerMessage; view: MessageView }): ReactNode {
  const isChosen = id === view.chosen;
  return (
    <span className="flex items-center gap-2">
      <Link href={`${view.messageHref}${id}`} aria-current={isChosen || undefined} className="link">
        <Time at={at} />
      </Link>
      {isChosen && <Badge tone="info">Picked</Badge>}
      {url && (
        <a href={url} target="_blank" rel="noreferrer" className="link text-xs">
          Admin
        </a>
      )}
    </span>
  );
}

export function messageColumns(view: MessageView): Column<PlayerMessage>[] {
  const { metric } = view;
  return [
    { header: "Log id", csvOnly: true, value: ({ id }) => id },
    { header: "Time", value: ({ at }) => at, cell: (message) => <When {...{ message, view }} /> },
    { header: "No.", format: "count", value: ({ totalMessages }) => totalMessages },
    { header: "Chapter", format: "count", value: ({ chapter }) => chapter },
    { header: "Cohort", value: ({ cohort }) => cohort },
    {
      header: SCORER_LABELS.deterministic,
      format: "number",
      value: ({ scores }) => scores[metric].deterministic,
    },
    { header: SCORER_LABELS.bayesian, format: "number", value: ({ scores }) => scores[metric].bayesian },
    ...METRICS.map(
      (each): Column<PlayerMessage> => ({
        header: `Δ ${METRIC_LABELS[each]}`,
        format: "signed",
        value: ({ scores }) => scores[each].difference,
      }),
    ),
    { header: "Latency", format: "ms", value: ({ latency }) => latency },
  ];
}
