import type { ReactNode } from "react";
import { listColumns } from "@/components/players/list-columns";
import { Pagination } from "@/components/ui/pagination";
import { Panel } from "@/components/ui/panel";
import { Table } from "@/components/ui/table";
import { playersHref } from "@/lib/players/href";
import { PLAYERS_A_PAGE, type PlayersReport } from "@/lib/players/list";
import type { Sort } from "@/lib/players/selection";
import { formatPeriod } from "@/lib/time/format";
import { viewHref } from "@/lib/view";

const FIRST_PAGE = { page: undefined, asOf: undefined };

export function PlayersTable({ report }: { report: PlayersReport }): ReactNode {
  const { filters, total, page, asOf, metric, period } = report;
  return (
    <Panel
      title="Matching players"
      summary={`Messages compared, the average ${metric} gap and thresholds cover ${formatPeriod(period)}. The rest is as it stands now.`}
      definition="The average gap is how far apart the scorers are, in points, on the messages that both scored. A threshold is premature if the Bayesian composite reached it in the range, and the deterministic one had not by the range's end. Missed is the reverse. Negative messages is the share of the player's recent messages that were negative in tone."
      csvHref={viewHref("/api/v1/players/csv", filters, FIRST_PAGE)}
      empty={total === 0 && "Remove a filter to see more players."}
      flush
    >
      <Table
        label="Players"
        columns={listColumns(report)}
        rows={report.players}
        csv={false}
        sorting={{
          by: report.sort,
          direction: report.direction,
          href: (sort, direction) => playersHref(filters, { sort: sort as Sort, direction }, FIRST_PAGE),
        }}
      />
      <Pagination
        {...{ page, total }}
        pageSize={PLAYERS_A_PAGE}
        href={(to): string => playersHref(filters, to === 1 ? FIRST_PAGE : { page: to, asOf })}
      />
    </Panel>
  );
}
