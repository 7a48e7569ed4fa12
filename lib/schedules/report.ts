import type { GateStanding } from "@/lib/rollouts/lifecycle/steps";
import { type Check, obstaclesOf } from "@/lib/schedules/conditions";
import type { Forecast } from "@/lib/schedules/forecast";
import type { Schedule, TimedStep } from "@/lib/schedules/schedule";
import { nameStep, zonedTime } from "@/lib/schedules/wording";

export type ScheduleReport = Omit<Schedule, "notBefore" | "announcedFor"> & {
  answer: string;
  /** The pending steps with their times, unless it has stopped. */
  timeline: TimedStep[];
  /** How the next step's conditions stand now. */
  checks: Check[];
};

/** `gates` have not passed, and some step would go past them unsigned. */
export type SchedulePreview = { timeline: TimedStep[]; gates: GateStanding[]; forecast: Forecast };

export function scheduleAnswer(
  { stopped, hold }: Schedule,
  next: TimedStep | undefined,
  checks: Check[],
  timeZone: string,
): string {
  if (stopped) return `The schedule has stopped. ${stopped}`;
  if (!next) return "Every scheduled step has been taken.";
  const [step, due, obstacles] = [nameStep(next), zonedTime(next.dueAt, timeZone), obstaclesOf(checks)];
  if (obstacles.length === 0) return `The ${step} comes next, on ${due}.`;
  return hold
    ? `The ${step} is held. ${obstacles.join(" ")}`
    : `The ${step} is due on ${due}, but would be held as things stand. ${obstacles.join(" ")}`;
}
