import clsx from "clsx";
import type { ReactNode } from "react";

export const TONE_CLASSES = {
  neutral: "bg-subtle text-muted",
  info: "bg-accent-soft text-accent",
  good: "bg-good-soft text-good",
  warn: "bg-warn-soft text-warn",
  bad: "bg-bad-soft text-bad",
};

export type Tone = keyof typeof TONE_CLASSES;

export function Badge({ tone = "neutral", children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return (
    <span
      className={clsx(
        "inline-flex h-5 shrink-0 items-center gap-1 whitespace-nowrap rounded-full px-2 font-medium text-xs tracking-normal",
        TONE_CLASSES[tone],
      )}
    >
      {children}
    </span>
  );
}
