"use client";

import clsx from "clsx";
import { FlaskConical } from "lucide-react";
import type { ReactNode } from "react";
import { useLiveStatus } from "@/components/shell/use-live-status";
import { Badge } from "@/components/ui/badge";
import { useDisplay } from "@/components/ui/display";
import { Notice } from "@/components/ui/notice";
import type { StatusPoll } from "@/components/ui/status-query";
import type { Status } from "@/lib/summaries/status";
import { formatAgo } from "@/lib/time/format";
import { DAY_MS } from "@/lib/time/units";

/** A sync runs every few seconds, so this long without one means that something is stuck. */
const STALE_MS = 60_000;

const DOTS = { live: "bg-good", stale: "bg-warn", imported: "bg-muted" };

function freshness(check: StatusPoll, imported: boolean): { state: keyof typeof DOTS; text: string } {
  if (!check.status) return { state: "stale", text: "Not updating" };
  const { syncedAt, newestAt, failure } = check.status;
  if (!syncedAt) return { state: "stale", text: "Reading the log" };
  const age = (time: string): number => check.checkedAt - Date.parse(time);
  const ago = (time: string): string => formatAgo(Date.parse(time), check.checkedAt);
  if (failure || age(syncedAt) > STALE_MS) return { state: "stale", text: `Updated ${ago(syncedAt)}` };
  const last = newestAt ? `last message ${ago(newestAt)}` : "no messages yet";
  if (imported) return { state: "imported", text: `Imported files · ${last}` };
  return newestAt && age(newestAt) < DAY_MS
    ? { state: "live", text: `Live · ${last}` }
    : { state: "stale", text: `Connected · ${last}` };
}

function Backfill({ done, total }: NonNullable<Status["backfill"]>): ReactNode {
  return (
    <Notice title="Still reading the log, newest days first">
      <p>
        Figures are incomplete, and no verdict is given, until this ends.
        {total > 0 && ` ${Math.floor((100 * done) / total)}% done.`}
      </p>
      <progress
        aria-label="Log read"
        value={total > 0 ? done / total : undefined}
        className="mt-1 block w-full accent-accent"
      />
    </Notice>
  );
}

/** How fresh the page is, and anything that keeps it from being so. */
export function LiveStatus({
  rendered,
  imported = false,
}: {
  rendered: StatusPoll;
  imported?: boolean;
}): ReactNode {
  const check = useLiveStatus(rendered);
  const { simulated } = useDisplay();
  const { state, text } = freshness(check, imported);
  return (
    <>
      <div className="flex h-10 items-center justify-between gap-3 lg:h-11 lg:justify-end">
        <p data-testid="freshness" className="flex items-center gap-1.5 text-muted text-xs print:hidden">
          <span className={clsx("size-1.5 rounded-full", DOTS[state])} />
          {text}
        </p>
        {simulated && (
          <Badge tone="warn">
            <FlaskConical size={12} />
            Simulated data
          </Badge>
        )}
      </div>
      <div className="mb-4 flex flex-col gap-2 empty:hidden">
        {check.problem && (
          <Notice tone="warn" title="These figures are not updating">
            {check.problem} The page keeps trying, and catches up by itself.
          </Notice>
        )}
        {check.status?.failure && (
          <Notice tone="warn" title="New messages are not being read">
            {check.status.failure}
          </Notice>
        )}
        {check.status?.backfill && <Backfill {...check.status.backfill} />}
      </div>
    </>
  );
}
