import type { ReactNode } from "react";
import { Glyph } from "@/components/charts/glyph";
import { usePixels } from "@/components/charts/use-pixels";
import { TONE_COLORS } from "@/lib/colors";
import type { TimeMarker } from "@/lib/time/marker";

export const MARKER_KINDS = {
  note: { label: "Note", shape: 3 },
  rollout: { label: "Rollout step", shape: 4 },
  release: { label: "Release", shape: 2 },
  event: { label: "Event", shape: 1 },
};

type Props = { markers: TimeMarker[]; placeOf: (at: number) => number };

export function TimeMarkers({ markers, placeOf }: Props): ReactNode {
  const pixels = usePixels();
  if (!pixels) return null;
  return markers.map(({ at, label, kind }) => (
    <g key={`${at} ${label}`} data-marker={kind}>
      <path
        d={`M${pixels.x(placeOf(at))} ${pixels.top - 6}V${pixels.bottom}`}
        stroke={TONE_COLORS.neutral}
        strokeOpacity={0.35}
      />
      <Glyph
        shape={MARKER_KINDS[kind].shape}
        color={TONE_COLORS.neutral}
        x={pixels.x(placeOf(at))}
        y={pixels.top - 9}
      />
      {kind === "release" && (
        <text
          x={pixels.x(placeOf(at)) - 7}
          y={pixels.top - 5}
          textAnchor="end"
          fontSize={11}
          fill={TONE_COLORS.neutral}
        >
          {label}
        </text>
      )}
    </g>
  ));
}
