import { scheduleOf } from "@/db/schedules/stored-schedules";
import { plural } from "@/lib/format";
import type { Rollout } from "@/lib/rollouts/rollout";
import { checksOf } from "@/lib/schedules/conditions";
import { type ScheduleReport, scheduleAnswer } from "@/lib/schedules/report";
import { restedAt, timeline } from "@/lib/schedules/schedule";
import { formatDuration } from "@/lib/time/format";
import { type Context, clockOf } from "@/server/context";
import { readFacts } from "@/server/schedules/facts";

export async function scheduleReport(context: Context, rollout: Rollout): Promise<ScheduleReport | null> {
  const schedule = await context.db.read("schedule", (tx) => scheduleOf(tx, rollout));
  if (!schedule) return null;
  const clock = clockOf(context);
  const steps = timeline(schedule, clock);
  const [next] = steps;
  const checks = next ? checksOf(schedule, next, await readFacts(context, rollout, next)) : [];
  const answer = scheduleAnswer(schedule, next, checks, clock.timeZone);
  const { notBefore: _notBefore, announcedFor: _announcedFor, ...shown } = schedule;
  if (next && next.days > 0 && schedule.shareSince !== null)
    checks.unshift({
      met: clock.now >= restedAt(next, schedule.shareSince, clock.timeZone),
      sentence: `It needs ${plural(next.days, "day")} at the present share, and has had ${formatDuration(Math.max(0, clock.now - schedule.shareSince))}.`,
    });
  return { answer, ...shown, timeline: steps, checks };
}
