import { readCondition } from "@/lib/query/conditions";
import { type View, viewOf } from "@/lib/query/view";
import { refuseUnknownReleases } from "@/lib/releases/release";
import type { ReportScope } from "@/lib/report-scope";
import { refuseUnknownSegments } from "@/lib/segments/segment";
import type { Status } from "@/lib/summaries/status";
import { type Bucket, bucketsOf, type Period, previousPeriod, resolvePeriod } from "@/lib/time/period";
import type { Filters } from "@/lib/view";
import { clockOf } from "@/server/context";
import type { Sources } from "@/server/copy/cache";

/** A period with the messages that the filters leave of it. */
export type PeriodView = { period: Period; view: View; buckets: Bucket[] };

export function periodView(period: Period, filters: Filters, now: number): PeriodView {
  return { period, view: viewOf(period, filters, now), buckets: bucketsOf(period, now) };
}

/** A misspelt name would otherwise show an empty view. */
export function refuseUnknownNames(filters: Filters, { segments, releases }: Status): void {
  refuseUnknownSegments(filters, segments);
  refuseUnknownReleases(readCondition("release", String(filters.release ?? "")).values, releases);
}

export function scopeOf<Given extends Filters>(
  { context, status }: Pick<Sources, "context" | "status">,
  filters: Given,
  /** Of the data that the default range should reach, where that is not the log. */
  { newestAt }: Pick<Status, "newestAt"> = status,
): { scope: ReportScope & { filters: Given }; present: PeriodView; previous: PeriodView | undefined } {
  refuseUnknownNames(filters, status);
  const clock = clockOf(context);
  const period = resolvePeriod(filters, clock, newestAt === null ? null : Date.parse(newestAt));
  return {
    scope: { filters, period, status },
    present: periodView(period, filters, clock.now),
    previous: filters.compare && periodView(previousPeriod(period, clock.now), filters, clock.now),
  };
}
