"use client";

import type { ReactNode } from "react";
import { useDisplay } from "@/components/ui/display";

/** A message that is also printed by the command, with what stands between backticks set as code. */
export function WithCode({ text }: { text: string }): ReactNode {
  const { command = "shadowboard" } = useDisplay();
  return (
    <p className="wrap-anywhere">
      {[...text.matchAll(/`([^`]+)`|[^`]+/g)].map(({ 0: plain, 1: code, index }) =>
        code ? (
          <code key={index} className="rounded bg-subtle px-1 font-mono text-xs">
            {code.replace(/(?<=^| )shadowboard(?= )/, () => command)}
          </code>
        ) : (
          plain
        ),
      )}
    </p>
  );
}
