import { and, eq, isNull, type SQL, sql } from "drizzle-orm";
import type { Tx } from "@/db/database";
import { schedules } from "@/db/schema/schedules";
import type { AttemptId } from "@/lib/rollouts/rollout";
import type { Schedule } from "@/lib/schedules/schedule";

function isOf({ phase, attempt }: AttemptId): SQL | undefined {
  return and(eq(schedules.phase, phase), eq(schedules.attempt, attempt));
}

export async function scheduleOf(tx: Tx, rollout: AttemptId): Promise<Schedule | undefined> {
  return (await tx.select().from(schedules).where(isOf(rollout)))[0];
}

/** Those with a step still to take. */
export function activeSchedules(tx: Tx): Promise<Schedule[]> {
  return tx
    .select()
    .from(schedules)
    .where(and(isNull(schedules.stopped), sql`${schedules.pending} <> '[]'`))
    .orderBy(schedules.phase);
}

/** Hold the lock of `beginChange`. */
export async function saveSchedule(tx: Tx, schedule: Schedule): Promise<void> {
  await tx
    .insert(schedules)
    .values(schedule)
    .onConflictDoUpdate({ target: [schedules.phase, schedules.attempt], set: schedule });
}

export async function deleteSchedule(tx: Tx, rollout: AttemptId): Promise<void> {
  await tx.delete(schedules).where(isOf(rollout));
}
