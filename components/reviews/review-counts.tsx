import type { ReactNode } from "react";
import { Stat, StatRow } from "@/components/ui/stat";
import { plural } from "@/lib/format";
import type { ReviewsReport } from "@/lib/reviews/report";

export function ReviewCounts({
  counts,
  waiting,
}: Pick<ReviewsReport, "counts"> & { waiting: number }): ReactNode {
  return (
    <StatRow>
      <Stat
        label="To rate"
        format="count"
        value={waiting}
        href="/reviews#cases"
        note={`${plural(counts.unrated, "case has", "cases have")} no rating at all`}
      />
      <Stat
        label="Rated"
        format="count"
        value={counts.rated}
        href="/reviews?show=rated#cases"
        note={`By ${plural(counts.reviewers, "reviewer")}`}
      />
      <Stat
        label="Retired"
        format="count"
        value={counts.retired}
        href="/reviews?show=retired#cases"
        note="Corrected since they were rated"
      />
    </StatRow>
  );
}
