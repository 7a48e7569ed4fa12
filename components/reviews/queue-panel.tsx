import type { ReactNode } from "react";
import { caseColumns } from "@/components/reviews/case-columns";
import { FilterBar } from "@/components/ui/filter-bar";
import { Pagination } from "@/components/ui/pagination";
import { Panel } from "@/components/ui/panel";
import { ParamSelect } from "@/components/ui/param-select";
import { PlayerParam } from "@/components/ui/player-param";
import { Table } from "@/components/ui/table";
import { Tabs } from "@/components/ui/tabs";
import { plural } from "@/lib/format";
import { METRICS } from "@/lib/game";
import { METRIC_LABELS } from "@/lib/labels";
import type { ReviewCase } from "@/lib/reviews/case";
import { CASES_A_PAGE, PICKS, type QueueView, SHOWN } from "@/lib/reviews/queue";
import { REASON_LABELS, SAMPLE_LABELS } from "@/lib/reviews/wording";
import type { Actor } from "@/lib/roles";
import { viewHref } from "@/lib/view";

const TAB_LABELS = { waiting: "To rate", rated: "Rated", retired: "Retired", all: "All" };
const PICK_OPTIONS = PICKS.map((value) => ({ value, label: { ...REASON_LABELS, ...SAMPLE_LABELS }[value] }));
const METRIC_OPTIONS = METRICS.map((value) => ({ value, label: METRIC_LABELS[value] }));

const WHY_EMPTY = {
  waiting:
    "No such case waits for you. The queue is topped up from the last 28 days of the log within a minute.",
  rated: "No such case counts in the results.",
  retired:
    "No such case has been retired. A case is retired when the messages it was rated on are corrected.",
  all: "No such case is in the queue.",
};

type Props = { queue: ReviewCase[]; view: QueueView; page: number; reader: Actor };

export function QueuePanel({ queue, view, page, reader }: Props): ReactNode {
  const shown = view.show ?? "waiting";
  return (
    <>
      <div id="cases" className="flex scroll-mt-4 flex-wrap gap-2">
        <Tabs
          label="Cases to show"
          tabs={SHOWN.map((show) => ({
            label: TAB_LABELS[show],
            href: viewHref("/reviews", view, { show }),
            current: show === shown,
          }))}
        />
        <FilterBar show={["chapter"]}>
          <ParamSelect name="pick" label="Picked as" unset="All kinds" options={PICK_OPTIONS} />
          <ParamSelect name="metric" label="Metric" unset="All metrics" options={METRIC_OPTIONS} />
          <PlayerParam id={view.player} />
        </FilterBar>
      </div>
      <Panel
        title="Cases"
        summary={queue.length > 0 && `${plural(queue.length, "case")} in this view.`}
        flush
        empty={queue.length === 0 && WHY_EMPTY[shown]}
        csvHref={queue.length > 0 ? viewHref("/api/v1/reviews.csv", view) : undefined}
      >
        <Table
          label="Cases"
          csv={false}
          columns={caseColumns(view, reader)}
          rows={queue.slice((page - 1) * CASES_A_PAGE, page * CASES_A_PAGE)}
          rowKey={({ id }): number => id}
        />
        {(queue.length > CASES_A_PAGE || page > 1) && (
          <Pagination
            page={page}
            pageSize={CASES_A_PAGE}
            total={queue.length}
            href={(to): string => viewHref("/reviews", view, { page: to })}
          />
        )}
      </Panel>
    </>
  );
}
