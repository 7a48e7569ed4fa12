import { CircleCheck, Hourglass } from "lucide-react";
import type { ReactNode } from "react";
import { type Entry, Timeline } from "@/components/schedules/timeline";
import { Panel } from "@/components/ui/panel";
import { Time } from "@/components/ui/time";
import type { ScheduleReport } from "@/lib/schedules/report";

const DEFINITION =
  "Each step is taken at its time if its conditions are met, and is held if not. Once nothing holds it, it gets a new time with a day’s notice. A pause holds every step, and a roll-back ends the schedule.";

function entriesOf({ past, pending, timeline, stopped, hold }: ScheduleReport): Entry[] {
  const next = hold ? ({ tone: "warn", label: "Held" } as const) : ({ tone: "info", label: "Next" } as const);
  return [
    ...past.map(
      (step): Entry => ({
        step,
        when: "On",
        at: step.takenAt,
        badge: { tone: "good", label: step.byHand ? "Taken by hand" : "Taken" },
      }),
    ),
    ...timeline.map((step, index) => ({
      step,
      when: hold ? "Not before" : "Due",
      at: step.dueAt,
      badge: index === 0 ? next : undefined,
    })),
    ...(stopped ? pending : []).map(
      (step): Entry => ({
        step,
        when: "Was for",
        at: step.earliestAt,
        badge: { tone: "neutral", label: "Called off" },
      }),
    ),
  ];
}

type Props = { schedule: ScheduleReport | null; controls: ReactNode };

export function SchedulePanel({ schedule, controls }: Props): ReactNode {
  if (!schedule && !controls) return null;
  return (
    <Panel
      id="schedule"
      title="Schedule"
      definition={DEFINITION}
      summary={schedule?.answer ?? "No step is scheduled, so the share changes only by hand."}
      actions={controls}
      flush={!schedule}
    >
      {schedule && (
        <>
          <Timeline entries={entriesOf(schedule)} />
          {schedule.checks.length > 0 && (
            <ul aria-label="Conditions of the next step" className="wrap-anywhere flex flex-col gap-1">
              {schedule.checks.map(({ met, sentence }) => (
                <li key={sentence} className="flex gap-2">
                  {met ? (
                    <CircleCheck
                      role="img"
                      aria-label="Met"
                      size={16}
                      className="mt-0.5 shrink-0 text-good"
                    />
                  ) : (
                    <Hourglass
                      role="img"
                      aria-label="Not met"
                      size={16}
                      className="mt-0.5 shrink-0 text-warn"
                    />
                  )}
                  {sentence}
                </li>
              ))}
            </ul>
          )}
          <p className="wrap-anywhere text-muted text-xs">
            Set by {schedule.setBy} on <Time at={schedule.setAt} />: {schedule.reason}
          </p>
        </>
      )}
    </Panel>
  );
}
