import type { ReactNode } from "react";

/** A message that is also printed by the command, with what stands between backticks set as code. */
export function WithCode({ text }: { text: string }): ReactNode {
  return (
    <p className="wrap-anywhere">
      {[...text.matchAll(/`([^`]+)`|[^`]+/g)].map(({ 0: plain, 1: code, index }) =>
        code ? (
          <code key={index} className="rounded bg-subtle px-1 font-mono text-xs">
            {code}
          </code>
        ) : (
          plain
        ),
      )}
    </p>
  );
}
