import type { ReactNode } from "react";
import { LevelBadge } from "@/components/ui/level-badge";
import { Panel } from "@/components/ui/panel";
import type { TrustCheck } from "@/lib/rollouts/results";

export function ChecksPanel({ checks }: { checks: TrustCheck[] }): ReactNode {
  return (
    <Panel wide id="checks" title="Health checks" summary="Whether the comparison is a fair one.">
      <ul
        aria-label="Health checks"
        className="grid grid-cols-1 gap-x-10 gap-y-3 md:grid-cols-2 xl:grid-cols-3"
      >
        {checks.map(({ id, level, title, detail }) => (
          <li key={id} className="wrap-anywhere">
            <p className="flex items-center gap-2 font-medium">
              {title} <LevelBadge level={level === "note" ? "notice" : level} />
            </p>
            <p className="text-muted">{detail}</p>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
