import clsx from "clsx";
import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { Time } from "@/components/ui/time";
import { formatPercent } from "@/lib/rollouts/wording/lifecycle";
import type { ScheduledStep } from "@/lib/schedules/schedule";
import { describeConditions } from "@/lib/schedules/wording";

/** `when` leads up to the time, as "Due" does. */
export type Entry = { step: ScheduledStep; when: string; at: number; badge?: { tone: Tone; label: string } };

const BORDERS: Partial<Record<Tone, string>> = {
  good: "border-good",
  info: "border-accent",
  warn: "border-warn",
};

export function Timeline({ entries }: { entries: Entry[] }): ReactNode {
  return (
    <ol aria-label="Steps" className="grid grid-cols-[repeat(auto-fit,minmax(12rem,1fr))] gap-3">
      {entries.map(({ step, when, at, badge }) => (
        <li
          key={`${step.percentage} ${at}`}
          className={clsx("border-t-2 pt-2", badge && BORDERS[badge.tone])}
        >
          <p className="flex items-center gap-2 font-semibold text-base">
            {formatPercent(step.percentage)} {badge && <Badge tone={badge.tone}>{badge.label}</Badge>}
          </p>
          <p>
            {when} <Time at={at} />
          </p>
          <p className="text-muted text-xs">{describeConditions(step)}</p>
        </li>
      ))}
    </ol>
  );
}
