"use client";

import clsx from "clsx";
import { type ReactNode, useCallback, useId, useMemo, useRef, useState } from "react";
import { ErrorBoundary } from "react-error-boundary";
import { Definition } from "@/components/ui/definition";
import { type Dataset, PanelContext } from "@/components/ui/panel-data";
import { PanelMenu } from "@/components/ui/panel-menu";
import type { Start } from "@/lib/explore/starters";

type State = {
  loading?: boolean;
  /** Why there is nothing to show. It replaces the content, as an error does. */
  empty?: ReactNode;
  error?: string;
  /** No padding, for a table that runs from edge to edge. */
  flush?: boolean;
  children?: ReactNode;
};

type Props = State & {
  title: string;
  summary?: ReactNode;
  definition?: ReactNode;
  actions?: ReactNode;
  /** Where the whole of a paged list downloads from. */
  csvHref?: string;
  /** The panel's question, for "Explore from here". By default it is the page's. */
  explore?: Start;
  /** Spans the whole row of a grid. */
  wide?: boolean;
  id?: string;
};

function Message({ failed, children }: { failed?: boolean; children: ReactNode }): ReactNode {
  return (
    <div
      role={failed ? "alert" : undefined}
      data-page-error={failed}
      className={clsx("m-auto max-w-md px-4 pt-8 pb-12 text-center", failed ? "text-bad" : "text-muted")}
    >
      {children}
    </div>
  );
}

function Body({ loading, empty, error, flush, children }: State): ReactNode {
  if (error) return <Message failed>{error}</Message>;
  if (loading)
    return (
      <div role="status" aria-label="Loading" className="mx-4 mb-4 h-56 animate-pulse rounded-md bg-subtle" />
    );
  if (empty) return <Message>{empty}</Message>;
  return (
    <ErrorBoundary resetKeys={[children]} fallback={<Message failed>This panel could not be drawn.</Message>}>
      <div className={clsx("flex min-w-0 grow flex-col", !flush && "gap-3 px-4 pb-4")}>{children}</div>
    </ErrorBoundary>
  );
}

export function Panel({
  title,
  summary,
  definition,
  actions,
  csvHref,
  explore,
  wide,
  id,
  ...state
}: Props): ReactNode {
  const headingId = useId();
  const panel = useRef<HTMLElement>(null);
  const [asTable, setAsTable] = useState(false);
  const [datasets, setDatasets] = useState<[string, Dataset][]>([]);
  const offer = useCallback((key: string, dataset: Dataset | null) => {
    setDatasets((all) => all.filter(([other]) => other !== key).concat(dataset ? [[key, dataset]] : []));
  }, []);
  const context = useMemo(() => ({ asTable, offer }), [asTable, offer]);

  return (
    <section
      ref={panel}
      id={id}
      aria-labelledby={headingId}
      className={clsx("card flex scroll-mt-4 flex-col", wide && "col-span-full")}
    >
      <div className="relative flex flex-wrap items-start justify-between gap-x-4 gap-y-2 py-3 pr-11 pl-4">
        <div className="min-w-0 grow basis-48">
          <div>
            <h2 id={headingId} className="mr-0.5 inline font-semibold">
              {title}
            </h2>
            {definition && <Definition term={title}>{definition}</Definition>}
          </div>
          {summary && <div className="text-muted normal-nums">{summary}</div>}
        </div>
        {actions && (
          <div data-screen-only className="flex max-w-full flex-wrap items-center gap-2 print:hidden">
            {actions}
          </div>
        )}
        <div data-screen-only className="absolute top-2 right-2">
          {(datasets.length > 0 || csvHref) && (
            <PanelMenu {...{ title, panel, datasets, csvHref, explore, asTable }} onAsTable={setAsTable} />
          )}
        </div>
      </div>
      <PanelContext value={context}>
        <Body {...state} />
      </PanelContext>
    </section>
  );
}

const COLUMNS = {
  2: "md:grid-cols-2 print:grid-cols-2",
  3: "md:grid-cols-2 xl:grid-cols-3 print:grid-cols-3",
};

export function PanelGrid({ columns = 2, children }: { columns?: 2 | 3; children: ReactNode }): ReactNode {
  return <div className={clsx("grid grid-cols-1 gap-4", COLUMNS[columns])}>{children}</div>;
}
