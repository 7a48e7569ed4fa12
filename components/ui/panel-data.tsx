"use client";

import { createContext, type ReactNode, use, useEffect, useEffectEvent, useId } from "react";
import type { CsvValue } from "@/lib/csv";

/** The numbers behind a chart or table. `rows` starts with the header. */
export type Dataset = { label: string; rows: () => CsvValue[][]; kind: "table" | "figure" | "chart" };

type PanelState = { asTable: boolean; offer: (id: string, dataset: Dataset | null) => void };

export const PanelContext = createContext<PanelState>({ asTable: false, offer: () => undefined });

/** Offers a dataset to the panel around it, and says whether the panel wants tables in place of charts. */
export function usePanelData({ label, kind, rows }: Dataset): boolean {
  const id = useId();
  const { asTable, offer } = use(PanelContext);
  const latestRows = useEffectEvent(rows);
  useEffect(() => {
    offer(id, { label, kind, rows: () => latestRows() });
    return (): void => offer(id, null);
  }, [offer, id, label, kind]);
  return asTable;
}

/** The same for a server component. */
export function PanelData({ label, rows }: { label: string; rows: CsvValue[][] }): ReactNode {
  usePanelData({ label, kind: "table", rows: () => rows });
  return null;
}
