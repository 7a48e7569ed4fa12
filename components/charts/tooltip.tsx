import { type ReactNode, useEffect } from "react";
import { createPortal } from "react-dom";
import type { Hit } from "@/components/charts/types";
import { Swatch } from "@/components/ui/swatch";

const GAP = 14;

type Props = { hit: Hit; x: number; y: number; onDismiss: () => void };

/** Beside the pointer, on whichever side has more room. */
export function Tooltip({ hit, x, y, onDismiss }: Props): ReactNode {
  useEffect(() => {
    // A finger never leaves the chart as a mouse does, so a touch elsewhere ends the tooltip.
    addEventListener("pointerdown", onDismiss);
    return (): void => removeEventListener("pointerdown", onDismiss);
  }, [onDismiss]);

  const { clientWidth, clientHeight } = document.documentElement;
  const style = {
    ...(x > clientWidth / 2 ? { right: clientWidth - x + GAP } : { left: x + GAP }),
    ...(y > clientHeight / 2 ? { bottom: clientHeight - y + GAP } : { top: y + GAP }),
  };
  return createPortal(
    <div
      role="tooltip"
      style={style}
      className="floating pointer-events-none fixed flex max-w-80 flex-col gap-1 px-3 py-2 text-xs"
    >
      <p className="font-medium">{hit.title}</p>
      {hit.rows.map(({ label, text, color }) => (
        <p key={label} className="flex items-center gap-1.5">
          {color && <Swatch color={color} />}
          <span className="mr-auto pr-3 text-muted">{label}</span>
          {text}
        </p>
      ))}
      {[...new Set(hit.notes)].map((note) => (
        <p key={note} className="line-clamp-3 border-t pt-1 text-muted">
          {note}
        </p>
      ))}
      {hit.href && <p className="text-accent">Click to open</p>}
    </div>,
    document.body,
  );
}
