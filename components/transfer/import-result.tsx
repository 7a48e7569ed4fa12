import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Table } from "@/components/ui/table";
import { formatShare } from "@/lib/format";
import { describeProblem, headline, notesOn, outcomeRows } from "@/lib/transfer/describe";
import type { ImportSummary, UploadEvent } from "@/lib/transfer/summary";

const TONES = { imported: "good", previewed: "info", refused: "bad" } as const;

/** A problem ends in the option that settles it, which here is a field. */
const COMMAND_OPTION = /: --[a-z-]+[a-z ]*\.$/;

function Sentences({ label, sentences }: { label: string; sentences: string[] }): ReactNode {
  return (
    sentences.length > 0 && (
      <ul aria-label={label} className="wrap-anywhere list-disc space-y-1 pl-5">
        {sentences.map((sentence) => (
          <li key={sentence}>{sentence}</li>
        ))}
      </ul>
    )
  );
}

function Summary({ summary }: { summary: ImportSummary }): ReactNode {
  const { status, problems, unit, rows } = summary;
  return (
    <>
      <Notice
        tone={status !== "refused" && summary.outcomes.kept.rows > 0 ? "warn" : TONES[status]}
        title={headline(summary)}
      >
        {status === "imported" && (
          <Link href={summary.attached ? "/cohorts" : "/"} className="link">
            {summary.attached ? "See the rollouts" : "Open the overview"}
          </Link>
        )}
        <Sentences
          label="Problems"
          sentences={problems.map((problem) =>
            describeProblem(problem, unit).replace(COMMAND_OPTION, " in its field above."),
          )}
        />
      </Notice>
      {rows > 0 && (
        <div className="rounded-md border">
          <Table
            label="What becomes of each row"
            rows={outcomeRows(summary)}
            columns={[
              { header: "Outcome", value: (row) => row.label },
              { header: "Rows", value: (row) => row.rows, format: "count" },
              { header: "Where", value: (row) => row.where },
            ]}
          />
        </div>
      )}
      <Sentences label="Notes" sentences={notesOn(summary)} />
    </>
  );
}

export function ImportResult({ event }: { event: UploadEvent }): ReactNode {
  if ("summary" in event) return <Summary summary={event.summary} />;
  if ("error" in event) return <Notice tone="bad">{event.error}</Notice>;
  return (
    <label className="flex flex-col gap-1 text-muted">
      {event.task}: {formatShare(event.share)}
      <progress value={event.share} className="w-full accent-accent" />
    </label>
  );
}
