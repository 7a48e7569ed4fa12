import type { ReactNode } from "react";

/** Hidden from screen readers, which get `aria-keyshortcuts`. */
export function KeyHint({ children }: { children: ReactNode }): ReactNode {
  return (
    <span
      aria-hidden="true"
      className="rounded-sm border border-current/30 px-1 font-mono text-xs max-sm:hidden"
    >
      {children}
    </span>
  );
}
