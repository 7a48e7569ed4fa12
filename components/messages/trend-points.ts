import type { TimePoint } from "@/components/charts/time-axis";
import { plural } from "@/lib/format";
import { bucketMessagesHref } from "@/lib/messages/selection";
import type { Bucket } from "@/lib/time/period";
import type { Filters } from "@/lib/view";

/** A trend's buckets for a time chart. Each opens its messages, and says how many those are. */
export function trendPoints<Point extends Bucket>(
  trend: Point[],
  filters: Filters,
  show: "all" | "pairs" | "latency",
  countOf: (point: Point) => number,
): TimePoint[] {
  return trend.map((point) => {
    const { start, end, partial } = point;
    const count = countOf(point);
    const href = count > 0 ? bucketMessagesHref(filters, point, show) : undefined;
    return { start, end, partial, href, note: plural(count, "message") };
  });
}
