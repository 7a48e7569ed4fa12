import type { ReactNode } from "react";
import { FigureStat } from "@/components/agreement/figure-stat";
import { LeftOut } from "@/components/messages/left-out";
import { OptionalLink } from "@/components/ui/link";
import { Stat, StatRow } from "@/components/ui/stat";
import type { AgreementReport } from "@/lib/agreement/report";
import { plural } from "@/lib/format";
import { messagesHref } from "@/lib/messages/selection";
import { viewHref } from "@/lib/view";

export function HeadlineFigures({ report }: { report: AgreementReport }): ReactNode {
  const { filters, metric, players } = report;
  const figures = { now: report.metrics[metric], before: report.previous?.metrics[metric] };
  return (
    <StatRow>
      <FigureStat name="mae" {...figures} />
      <FigureStat name="bias" {...figures} />
      <FigureStat name="within5" {...figures} href={messagesHref(filters, { show: "within", points: 5 })} />
      <FigureStat name="pearson" {...figures} />
      <Stat
        label="Messages compared"
        definition="Messages that have a usable score from both scorers. A score that is missing, NaN or outside 0–100 leaves its message out."
        format="count"
        value={figures.now.pairs}
        previous={figures.before?.pairs}
        href={messagesHref(filters, { show: "pairs" })}
        note={
          <>
            <OptionalLink href={viewHref("/players", filters, { minPairs: 1 })}>
              {plural(players, "player")}
            </OptionalLink>
            {", "}
            <LeftOut
              filters={filters}
              show="excluded"
              unusable={figures.now.excluded}
              repeats={report.repeats}
            />
          </>
        }
      />
    </StatRow>
  );
}
