import type { ReactNode } from "react";
import { readingText } from "@/components/state/reading-text";
import { Badge } from "@/components/ui/badge";
import { Panel } from "@/components/ui/panel";
import { formatNumber } from "@/lib/format";
import { isHighTension } from "@/lib/state/derived";
import type { StateReading } from "@/lib/state/read-state";
import { valueOrNull } from "@/lib/state/reading";

const LEVELS = [
  ["acuteStress", "Acute stress"],
  ["chronicStress", "Chronic stress"],
  ["tension", "Tension"],
  ["temperature", "Temperature"],
  ["consistency", "Consistency"],
  ["coupling", "Coupling"],
] as const;

export function LevelsPanel({ state }: { state: StateReading }): ReactNode {
  return (
    <Panel
      title="Stress and randomness"
      summary="Each bar runs from 0 to 1."
      definition="Acute stress halves in about 3 messages, and chronic stress in about 23. Temperature and consistency set how much the companion's replies vary. Coupling is how strongly the player's emotion moves the companion's."
      actions={isHighTension(state) && <Badge tone="warn">Boss is near</Badge>}
    >
      <ul className="grid grid-cols-[auto_1fr_auto] items-center gap-x-3 gap-y-2">
        {LEVELS.map(([name, label]) => (
          <li key={name} className="col-span-full grid grid-cols-subgrid items-center">
            {label}
            <span className="h-2.5 rounded-xs bg-subtle">
              <span
                className="block h-full max-w-full rounded-xs bg-accent"
                style={{ width: `${100 * (valueOrNull(state[name]) ?? 0)}%` }}
              />
            </span>
            <span className="text-right font-medium">{readingText(state[name], formatNumber)}</span>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
