import clsx from "clsx";
import type { ReactNode } from "react";

type Props = { label: string; className?: string; height?: number; children: ReactNode };

/** Content that may overflow. It takes focus, so that a keyboard can scroll it. */
export function ScrollArea({ label, className, height, children }: Props): ReactNode {
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for form controls
    <div
      role="group"
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: scrollable content must be reachable by keyboard
      tabIndex={0}
      style={{ height }}
      className={clsx("relative overflow-auto -outline-offset-2", className)}
    >
      {children}
    </div>
  );
}
