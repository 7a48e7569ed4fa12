import type { ReactNode } from "react";
import { messageHref } from "@/components/players/message-href";
import { Link } from "@/components/ui/link";
import { Panel } from "@/components/ui/panel";
import { Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { formatCount } from "@/lib/format";
import { METRICS } from "@/lib/game";
import { METRIC_LABELS, SCORER_LABELS } from "@/lib/labels";
import type { PlayerReport } from "@/lib/players/report";

export function MessagePanel({ report }: { report: PlayerReport }): ReactNode {
  const { chosen, worst } = report;
  const message = chosen ?? worst;
  if (!message)
    return (
      <Panel title="Worst message" empty={`No message has a ${report.metric} score from both scorers.`} />
    );
  const { scores, chapter, totalMessages, url } = message;
  const isWorst = message.id === worst?.id;
  return (
    <Panel
      title={isWorst ? "Worst message" : "Picked message"}
      definition={isWorst && `The message at which the two ${report.metric} scores are furthest apart.`}
      summary={
        <>
          <Time at={message.at} />
          {chapter && ` · chapter ${chapter}`}
          {totalMessages !== null && ` · the player's message ${formatCount(totalMessages)}`}
        </>
      }
      flush
    >
      <Table
        label="The message's scores"
        rows={METRICS}
        columns={[
          { header: "Metric", value: (metric) => METRIC_LABELS[metric] },
          {
            header: SCORER_LABELS.deterministic,
            format: "number",
            value: (metric) => scores[metric].deterministic,
          },
          { header: SCORER_LABELS.bayesian, format: "number", value: (metric) => scores[metric].bayesian },
          { header: "Difference", format: "signed", value: (metric) => scores[metric].difference },
        ]}
      />
      <div className="mt-auto flex flex-wrap gap-x-4 border-t px-4 py-2.5 print:hidden">
        <Link href={`${messageHref(report, message.id)}#log`} className="link">
          Show in the log
        </Link>
        {worst && !isWorst && (
          <Link href={messageHref(report, worst.id)} scroll={false} className="link">
            Pick the worst message
          </Link>
        )}
        {url && (
          <a href={url} target="_blank" rel="noreferrer" className="link">
            Open in the admin tool
          </a>
        )}
      </div>
    </Panel>
  );
}
