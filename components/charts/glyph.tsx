import type { ReactNode } from "react";

const SHAPES = [
  "M-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
  "M-2.7-2.7h5.4v5.4h-5.4z",
  "M0-3.8L3.7 2.8H-3.7z",
  "M0-4L4 0L0 4L-4 0z",
  "M0 3.8L3.7-2.8H-3.7z",
  "M-1.2-4h2.4v2.8H4v2.4H1.2V4h-2.4V1.2H-4v-2.4h2.8z",
];

type Props = { shape: number; color: string; x: number; y: number; hollow?: boolean };

/** Each line has its own point shape, so that colour is never all that tells two apart. */
export function Glyph({ shape, color, x, y, hollow }: Props): ReactNode {
  return (
    <path
      d={SHAPES[shape % SHAPES.length]}
      transform={`translate(${x} ${y})`}
      fill={hollow ? "var(--color-surface)" : color}
      stroke={hollow ? color : undefined}
    />
  );
}
