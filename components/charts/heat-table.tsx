"use client";

import type { CSSProperties, ReactNode } from "react";
import type { ChartProps } from "@/components/charts/types";
import { Link } from "@/components/ui/link";
import { usePanelData } from "@/components/ui/panel-data";
import { ScrollArea } from "@/components/ui/scroll-area";
import { SCORER_COLORS } from "@/lib/colors";
import { formatAs } from "@/lib/format";

/** A `faint` value is too unsure to be shaded. */
export type HeatCell = { value: number | null; href?: string; note?: string; faint?: boolean };

type Props = Omit<ChartProps, "height"> & {
  /** What the rows are. */
  corner: string;
  columns: string[];
  rows: { label: string; cells: HeatCell[] }[];
  /** A diverging scale gives values below zero another hue. */
  scale: "sequential" | "diverging";
  /** The least size that gets the strongest shade, so that trifles stay pale. */
  fullAt?: number;
  /** The value that has no shade, in place of zero. */
  centre?: number;
};

/** The strongest shade, in percent, on which text still reads well in both themes. */
const STRONGEST = 48;

export function HeatTable({
  label,
  format,
  corner,
  columns,
  rows,
  scale,
  fullAt = 0,
  centre = 0,
}: Props): ReactNode {
  usePanelData({
    label,
    kind: "figure",
    rows: () => [
      [corner, ...columns],
      ...rows.map((row) => [row.label, ...row.cells.map(({ value }) => value)]),
    ],
  });
  const largest = Math.max(
    fullAt,
    ...rows.flatMap(({ cells }) =>
      cells.map(({ value, faint }) => (faint ? 0 : Math.abs((value ?? centre) - centre))),
    ),
  );
  const shade = (value: number): string => {
    const color = scale === "diverging" && value < 0 ? SCORER_COLORS.deterministic : SCORER_COLORS.bayesian;
    return `color-mix(in srgb, ${color} ${Math.round(4 + (STRONGEST - 4) * (Math.abs(value) / largest))}%, transparent)`;
  };

  return (
    <ScrollArea label={label} className="scroll-shades">
      <table
        aria-label={label}
        className="heat-table"
        style={{ "--columns": columns.length } as CSSProperties}
      >
        <thead>
          <tr>
            {[corner, ...columns].map((column) => (
              <th key={column} scope="col">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.label}>
              <th scope="row">{row.label}</th>
              {row.cells.map(({ value, href, note, faint }, index) => (
                <td
                  key={columns[index]}
                  title={note}
                  className={faint ? "text-muted italic" : undefined}
                  style={
                    value === null || value === centre || faint
                      ? undefined
                      : { background: shade(value - centre) }
                  }
                >
                  {href && value !== null ? (
                    <Link href={href}>{formatAs(format, value)}</Link>
                  ) : (
                    formatAs(format, value)
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </ScrollArea>
  );
}
