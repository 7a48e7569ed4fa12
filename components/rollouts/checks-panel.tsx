import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { Panel } from "@/components/ui/panel";
import type { Check } from "@/lib/rollouts/results";

const LEVELS: Record<Check["level"], { label: string; tone: Tone }> = {
  ok: { label: "Fine", tone: "good" },
  note: { label: "Note", tone: "neutral" },
  warning: { label: "Warning", tone: "warn" },
  blocking: { label: "No verdict", tone: "bad" },
};

export function ChecksPanel({ checks }: { checks: Check[] }): ReactNode {
  return (
    <Panel id="checks" title="Health checks" summary="Whether the comparison is a fair one.">
      <ul aria-label="Health checks" className="flex flex-col gap-3">
        {checks.map(({ id, level, title, detail }) => (
          <li key={id} className="flex items-start justify-between gap-4">
            <div className="wrap-anywhere">
              <p className="font-medium">{title}</p>
              <p className="text-muted">{detail}</p>
            </div>
            <Badge tone={LEVELS[level].tone}>{LEVELS[level].label}</Badge>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
