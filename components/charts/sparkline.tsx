import type { ReactNode } from "react";
import { spanOf } from "@/components/charts/axes";
import { TONE_COLORS } from "@/lib/colors";

type Props = { label: string; values: (number | null)[]; color?: string; limit?: number; height?: number };

/** A trend's shape with no axes. Gaps stay open. */
export function Sparkline({
  label,
  values,
  color = TONE_COLORS.accent,
  limit,
  height = 32,
}: Props): ReactNode {
  const [low, high] = spanOf([...values, limit]);
  const y = (value: number): string => ((100 * (high - value)) / (high - low)).toFixed(1);
  // The empty segment after each move gives a lone value a round cap to show.
  const path = values.map((value, x) => {
    if (value === null) return "";
    return typeof values[x - 1] === "number" ? `L${x} ${y(value)}` : `M${x} ${y(value)}h0`;
  });
  return (
    <svg
      role="img"
      aria-label={label}
      viewBox={`0 0 ${Math.max(1, values.length - 1)} 100`}
      preserveAspectRatio="none"
      height={height}
      fill="none"
      className="w-full overflow-visible py-0.5"
    >
      {limit !== undefined && (
        <path
          d={`M0 ${y(limit)}H${values.length - 1}`}
          stroke="var(--color-muted)"
          strokeDasharray="3 3"
          vectorEffect="non-scaling-stroke"
        />
      )}
      <path
        d={path.join("")}
        stroke={color}
        strokeWidth={1.5}
        strokeLinecap="round"
        strokeLinejoin="round"
        vectorEffect="non-scaling-stroke"
      />
    </svg>
  );
}
