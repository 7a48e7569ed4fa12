import type { ReactNode } from "react";
import { PercentileStat } from "@/components/latency/percentile-stat";
import { LeftOut } from "@/components/messages/left-out";
import { Link } from "@/components/ui/link";
import { Stat, StatRow } from "@/components/ui/stat";
import { formatCount, formatTick } from "@/lib/format";
import type { LatencyReport } from "@/lib/latency/report";
import { messagesHref } from "@/lib/messages/selection";

export function HeadlineFigures({ report }: { report: LatencyReport }): ReactNode {
  const { filters, budgets, previous } = report;
  const slowerThan = (least: number | null): string =>
    messagesHref(filters, { show: "latency", least: least ?? undefined });
  const figures = { now: report, before: previous };
  return (
    <StatRow>
      <PercentileStat name="p50" {...figures} />
      <PercentileStat name="p90" {...figures} />
      <PercentileStat
        name="p99"
        {...figures}
        verdict={budgets.shadow.verdict}
        note={
          <Link href={slowerThan(budgets.shadow.limit)} className="link">
            {formatCount(budgets.shadow.over)} took {formatTick("ms", budgets.shadow.limit)} ms or more
          </Link>
        }
      />
      <PercentileStat name="max" {...figures} href={slowerThan(report.max)} />
      <Stat
        label="Messages timed"
        definition="Messages with a usable latency. One that is missing, NaN or negative is left out."
        format="count"
        value={report.count}
        previous={previous?.count}
        href={slowerThan(null)}
        note={
          <LeftOut
            filters={filters}
            show="excludedLatency"
            unusable={report.excluded}
            repeats={report.repeats}
          />
        }
      />
    </StatRow>
  );
}
