import type { ReactNode } from "react";
import { Link, OptionalLink } from "@/components/ui/link";
import { PlayerLink } from "@/components/ui/player-link";
import { Time } from "@/components/ui/time";
import type { AuditEntry } from "@/lib/audit/entry";
import { formatCount, plural } from "@/lib/format";
import { viewHref } from "@/lib/view";

const MOVES_LISTED = 200;

function Moves({ moves }: Pick<AuditEntry, "moves">): ReactNode {
  return (
    <details className="text-xs">
      <summary className="cursor-pointer text-muted hover:text-ink">
        {plural(moves.length, "player")} moved
      </summary>
      <ul className="flex flex-col gap-1 pt-1">
        {moves.slice(0, MOVES_LISTED).map(({ userId, from, to }, index) => (
          <li key={index}>
            <PlayerLink id={userId} /> from {from ?? "no cohort"} to {to}
          </li>
        ))}
        {moves.length > MOVES_LISTED && (
          <li className="text-muted">
            The API’s audit report lists the other {formatCount(moves.length - MOVES_LISTED)}.
          </li>
        )}
      </ul>
    </details>
  );
}

export function AuditList({ entries }: { entries: AuditEntry[] }): ReactNode {
  return (
    <ol aria-label="Changes">
      {entries.map(({ id, at, actor, subject, reason, summary, href, changes, moves }) => (
        <li
          key={id}
          className="wrap-anywhere grid gap-x-4 gap-y-0.5 border-t px-4 py-2.5 sm:grid-cols-[12rem_1fr]"
        >
          <div className="text-muted text-xs sm:pt-0.5">
            <p>
              <Time at={at.getTime()} />
            </p>
            <Link href={viewHref("/audit", { actor })} className="hover:text-ink">
              {actor}
            </Link>
          </div>
          <div className="min-w-0">
            <p>
              <span className="font-medium">{summary}</span>{" "}
              <span className="text-muted">
                <OptionalLink href={href ?? undefined}>
                  {subject.replace(":", " ").replace(/^rollout/, "phase")}
                </OptionalLink>
              </span>
            </p>
            {reason && <p className="whitespace-pre-line">“{reason}”</p>}
            {changes.length > 0 && <p className="text-muted text-xs">{changes.join(" · ")}</p>}
            {moves.length > 0 && <Moves moves={moves} />}
          </div>
        </li>
      ))}
    </ol>
  );
}
