import type { ReactNode } from "react";
import { FeedLine } from "@/components/gates/feed-line";
import { Gauge } from "@/components/gates/gauge";
import { OptionalLink } from "@/components/ui/link";
import { Time } from "@/components/ui/time";
import { VerdictBadge } from "@/components/ui/verdict-badge";
import type { Criterion } from "@/lib/gates/report";
import { intervalText, limitText, valueText } from "@/lib/gates/wording";

export function CriterionRow({ criterion, action }: { criterion: Criterion; action?: ReactNode }): ReactNode {
  const { id, label, cohort, href, format, value, interval, verdict, needed, entry, signal } = criterion;
  // The button stands where the missing answer will, and says all that `needed` would.
  const awaitsEntry = Boolean(action) && !entry && !signal;
  return (
    <li
      data-criterion={id}
      className="grid break-inside-avoid @lg:grid-cols-[minmax(0,6fr)_minmax(0,3fr)_minmax(0,3fr)_6rem] grid-cols-[minmax(0,1fr)_minmax(0,1fr)_6rem] items-center gap-x-4 gap-y-1 border-t px-4 py-2.5 print:py-1.5"
    >
      <div className="wrap-anywhere @lg:col-span-1 col-span-2">
        <p className="font-medium">
          <OptionalLink href={href}>{label}</OptionalLink>
        </p>
        <p className="text-muted text-xs">
          Must be {limitText(criterion)}
          {cohort && ` · ${cohort}`}
        </p>
      </div>
      <div className="@lg:order-last justify-self-end">
        <VerdictBadge verdict={verdict} />
      </div>
      <div>
        {awaitsEntry ? action : <p className="font-semibold">{valueText(criterion)}</p>}
        {interval && <p className="text-muted text-xs">{intervalText(criterion)}</p>}
      </div>
      <div className="@lg:col-span-1 col-span-2">
        {format !== "yesNo" && value !== null && <Gauge criterion={criterion} format={format} />}
      </div>
      {!awaitsEntry && (needed || entry || signal) && (
        <div className="order-last col-span-full flex items-center justify-between gap-4 text-muted text-xs">
          <div className="wrap-anywhere min-w-0">
            {needed && <p>{needed}</p>}
            {entry && (
              <p>
                <span className="whitespace-pre-line text-ink">“{entry.note}”</span>{" "}
                {entry.value === null ? "Withdrawn" : "Recorded"} by {entry.actor}, <Time at={entry.at} />
              </p>
            )}
            {signal && <FeedLine criterion={criterion} feed={signal} />}
          </div>
          {action}
        </div>
      )}
    </li>
  );
}
