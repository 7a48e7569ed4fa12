"use client";

import { ChartLine, Download, Ellipsis, ImageDown, Table2 } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ReactNode, RefObject } from "react";
import { Button } from "@/components/ui/button";
import { useDisplay } from "@/components/ui/display";
import { downloadCsv, downloadPng } from "@/components/ui/downloads";
import type { Dataset } from "@/components/ui/panel-data";

type Props = {
  title: string;
  panel: RefObject<HTMLElement | null>;
  datasets: [id: string, dataset: Dataset][];
  csvHref?: string;
  asTable: boolean;
  onAsTable: (asTable: boolean) => void;
};

export function PanelMenu({ title, panel, datasets, csvHref, asTable, onAsTable }: Props): ReactNode {
  const { simulated } = useDisplay();
  const kinds = datasets.map(([, { kind }]) => kind);
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        <Button variant="ghost" size="icon" aria-label={`Options for ${title}`}>
          <Ellipsis size={16} />
        </Button>
      </DropdownMenu.Trigger>
      <DropdownMenu.Content align="end" sideOffset={4} className="floating min-w-44 p-1">
        {kinds.includes("chart") && (
          <DropdownMenu.Item className="menu-item" onSelect={(): void => onAsTable(!asTable)}>
            {asTable ? <ChartLine size={14} /> : <Table2 size={14} />}
            View as {asTable ? "chart" : "table"}
          </DropdownMenu.Item>
        )}
        {csvHref ? (
          <DropdownMenu.Item className="menu-item" asChild>
            <a href={csvHref} download>
              <Download size={14} />
              Download CSV
            </a>
          </DropdownMenu.Item>
        ) : (
          datasets.map(([id, { label, rows }]) => (
            <DropdownMenu.Item
              key={id}
              className="menu-item"
              onSelect={(): void => void downloadCsv(rows(), { title: label, simulated })}
            >
              <Download size={14} />
              Download CSV{datasets.length > 1 && `: ${label}`}
            </DropdownMenu.Item>
          ))
        )}
        {kinds.some((kind) => kind !== "table") && (
          <DropdownMenu.Item
            className="menu-item"
            onSelect={(): void => void (panel.current && downloadPng(panel.current, { title, simulated }))}
          >
            <ImageDown size={14} />
            Download PNG
          </DropdownMenu.Item>
        )}
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  );
}
