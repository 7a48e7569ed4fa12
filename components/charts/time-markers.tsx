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

const LABEL_LETTER = 5.6;
const SHORTEST_LABEL = 8;
const LONGEST_LABEL = 32;

/** As much of a label as fits in the room before the next mark. The tooltip has all of it. */
function fitted(label: string, room: number): string {
  const [letters, most] = [[...label], Math.min(LONGEST_LABEL, Math.floor(room / LABEL_LETTER))];
  if (letters.length <= most) return label;
  return most < SHORTEST_LABEL ? "" : `${letters.slice(0, most - 1).join("")}…`;
}

type Props = { markers: TimeMarker[]; placeOf: (at: number) => number };

export function TimeMarkers({ markers, placeOf }: Props): ReactNode {
  const pixels = usePixels();
  if (!pixels) return null;
  const places = markers.map(({ at }) => pixels.x(placeOf(at)));
  const roomAfter = (index: number): number => {
    const x = places[index] ?? 0;
    const later = places.filter((place, other) => place > x || (place === x && other > index));
    return Math.min(pixels.right, ...later) - x - 12;
  };
  return markers.map(({ at, label, kind }, index) => (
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
      {kind === "release" && !fitted(label, roomAfter(index)) && (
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
      <text x={pixels.x(placeOf(at)) + 7} y={pixels.top - 5} fontSize={10} fill="var(--color-muted)">
        {fitted(label, roomAfter(index))}
      </text>
    </g>
  ));
}
