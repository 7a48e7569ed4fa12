import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Panel } from "@/components/ui/panel";
import { Time } from "@/components/ui/time";
import type { NoteRevision } from "@/lib/notes/note";

export function RevisionList({
  revisions,
  global,
}: {
  revisions: NoteRevision[];
  global: boolean;
}): ReactNode {
  return (
    <Panel title="Revisions" flush>
      <ol aria-label="Revisions">
        {revisions.map(({ revision, text, at, withdrawn, author, writtenAt }) => (
          <li key={revision} className="flex flex-col gap-1 border-t px-4 py-3">
            <p className="wrap-anywhere max-w-3xl whitespace-pre-line">{text}</p>
            <div className="flex flex-wrap items-center gap-x-3 gap-y-1 text-muted text-xs">
              {withdrawn && <Badge tone="warn">Withdrawn</Badge>}
              <span className="wrap-anywhere">
                Revision {revision} by {author}, <Time at={writtenAt} />
              </span>
              {global && (
                <span>
                  Marks <Time at={at} />
                </span>
              )}
            </div>
          </li>
        ))}
      </ol>
    </Panel>
  );
}
