"use client";

import { ChartLine, Download, Ellipsis, ImageDown, Table2 } from "lucide-react";
import type { MouseEvent, ReactNode, RefObject } from "react";
import { buttonClass } from "@/components/ui/button";
import { useDisplay } from "@/components/ui/display";
import { downloadCsv, downloadPng } from "@/components/ui/downloads";
import { ExploreLink } from "@/components/ui/explore-link";
import type { Dataset } from "@/components/ui/panel-data";
import { Popover } from "@/components/ui/popover";
import type { Start } from "@/lib/explore/starters";

type Props = {
  title: string;
  panel: RefObject<HTMLElement | null>;
  datasets: [id: string, dataset: Dataset][];
  csvHref?: string;
  explore?: Start;
  asTable: boolean;
  onAsTable: (asTable: boolean) => void;
};

function closeMenu({ currentTarget }: MouseEvent): void {
  currentTarget.closest<HTMLElement>("[popover]")?.hidePopover();
}

function Item({ onSelect, children }: { onSelect: () => unknown; children: ReactNode }): ReactNode {
  return (
    <button type="button" className="menu-item" onClickCapture={closeMenu} onClick={onSelect}>
      {children}
    </button>
  );
}

export function PanelMenu({
  title,
  panel,
  datasets,
  csvHref,
  explore,
  asTable,
  onAsTable,
}: Props): ReactNode {
  const { simulated } = useDisplay();
  const kinds = datasets.map(([, { kind }]) => kind);
  return (
    <Popover
      aria-label={`Options for ${title}`}
      icon={<Ellipsis size={16} />}
      className={buttonClass({ variant: "ghost", size: "icon" })}
      look="min-w-44 p-1"
    >
      <ExploreLink start={explore} />
      {kinds.includes("chart") && (
        <Item onSelect={() => onAsTable(!asTable)}>
          {asTable ? <ChartLine size={14} /> : <Table2 size={14} />}
          View as {asTable ? "chart" : "table"}
        </Item>
      )}
      {csvHref ? (
        <a href={csvHref} download className="menu-item" onClick={closeMenu}>
          <Download size={14} />
          Download CSV
        </a>
      ) : (
        datasets.map(([id, { label, rows }]) => (
          <Item key={id} onSelect={() => downloadCsv(rows(), { title: label, simulated })}>
            <Download size={14} />
            Download CSV{datasets.length > 1 && `: ${label}`}
          </Item>
        ))
      )}
      {kinds.some((kind) => kind !== "table") && (
        <Item onSelect={() => panel.current && downloadPng(panel.current, { title, simulated })}>
          <ImageDown size={14} />
          Download PNG
        </Item>
      )}
    </Popover>
  );
}
