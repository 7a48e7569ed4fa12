"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { parseAsInteger, parseAsString, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { fetchJson } from "@/components/players/fetch-json";
import { type MessageView, messageColumns } from "@/components/players/message-columns";
import { Button } from "@/components/ui/button";
import { Panel } from "@/components/ui/panel";
import { Table } from "@/components/ui/table";
import { formatCount, plural } from "@/lib/format";
import { MESSAGES_A_PAGE, type MessagePage } from "@/lib/players/messages";
import { viewHref } from "@/lib/view";

/** `first` is the page that came with the document. */
type Props = MessageView & { player: string; first: MessagePage };

export function MessageLog({ player, first, ...view }: Props): ReactNode {
  const [asked, ask] = useQueryStates({
    page: parseAsInteger,
    order: parseAsString,
    exclusions: parseAsString,
  });
  const order = asked.order ?? "newest";
  const page = asked.page ?? (order === first.order && view.chosen !== undefined ? first.page : 1);
  const isFirst = page === first.page && order === first.order;
  const href = viewHref(`/api/v1/players/${player}/messages`, {
    metric: view.metric,
    order,
    page,
    exclusions: asked.exclusions,
  });
  const { data, error } = useQuery({
    queryKey: [href],
    queryFn: ({ signal }) => fetchJson<MessagePage>(href, signal),
    enabled: !isFirst,
    placeholderData: keepPreviousData,
  });
  const shown = isFirst ? first : (data ?? first);
  const lastPage = Math.ceil(shown.total / MESSAGES_A_PAGE);
  const step = (label: string, to: number): ReactNode => (
    <Button size="sm" disabled={to < 1 || to > lastPage || to === page} onClick={() => ask({ page: to })}>
      {label}
    </Button>
  );

  return (
    <Panel
      id="log"
      title="Message log"
      summary={`${plural(shown.total, "message")}. The scores are ${view.metric}, and Δ is Bayesian minus deterministic.`}
      error={error?.message}
      csvHref={viewHref(`/api/v1/players/${player}/messages.csv`, { metric: view.metric, order })}
      actions={
        <select
          aria-label="Order"
          className="control"
          value={order}
          onChange={({ target }) => ask({ order: target.value, page: 1 })}
        >
          <option value="newest">Newest first</option>
          <option value="gap">Widest gap first</option>
        </select>
      }
      flush
    >
      <div className="[&_tr:has([aria-current])]:bg-accent-soft">
        <Table
          label="Messages"
          csv={false}
          columns={messageColumns(view)}
          rows={shown.messages}
          rowKey={({ id }) => id}
        />
      </div>
      <div className="flex flex-wrap items-center gap-2 border-t px-4 py-2.5">
        <p className="grow text-muted text-xs">
          Page {formatCount(shown.page)} of {formatCount(lastPage)}
        </p>
        {step("First", 1)}
        {step("Previous", page - 1)}
        {step("Next", page + 1)}
        {step("Last", lastPage)}
      </div>
    </Panel>
  );
}
