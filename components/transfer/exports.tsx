import type { ReactNode } from "react";
import { buttonClass } from "@/components/ui/button";
import { Panel } from "@/components/ui/panel";
import { TABLE_LABELS, TABLE_NAMES, TABLES } from "@/lib/transfer/tables";
import { FORMATS } from "@/lib/transfer/writers";
import { viewHref } from "@/lib/view";

export function Exports(): ReactNode {
  return (
    <Panel title="Export" summary="Whole tables, in files that import back unchanged." flush>
      <ul>
        {TABLES.map((table) => (
          <li key={table} className="flex flex-wrap items-center gap-2 border-t px-4 py-2">
            <span className="grow">
              {TABLE_LABELS[table]}
              <span className="ml-3 font-mono text-muted text-xs max-sm:hidden">{TABLE_NAMES[table]}</span>
            </span>
            {FORMATS.map((format) => (
              <a
                key={format}
                download
                href={viewHref(`/api/v1/exports/${table}`, { format })}
                aria-label={`${TABLE_LABELS[table]} as ${format.toUpperCase()}`}
                className={buttonClass({ size: "sm" })}
              >
                {format.toUpperCase()}
              </a>
            ))}
          </li>
        ))}
      </ul>
    </Panel>
  );
}
