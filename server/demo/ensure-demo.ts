import type { Rows } from "@/db/copy/copy";
import type { Tx } from "@/db/database";
import { claimDataset, datasetOrigin } from "@/db/dataset";
import { loadClock } from "@/db/demo/clock";
import { analyzeDemo } from "@/db/demo/happenings";
import { loadResidents, saveResidents } from "@/db/demo/residents";
import { insertRelease } from "@/db/releases/releases";
import { saveSchedule } from "@/db/schedules/stored-schedules";
import { clockAtLaunch, type DemoClock, lagOf, skipAbsence } from "@/lib/demo/clock";
import { withOddStates, worldAtLaunch } from "@/lib/demo/history";
import { demoSchedule } from "@/lib/demo/schedule";
import { RELEASE } from "@/lib/demo/story";
import type { Clock } from "@/lib/time/period";
import { DAY_MS, MINUTE_MS } from "@/lib/time/units";
import { type Context, clockOf } from "@/server/context";
import { playDays } from "@/server/demo/play-days";
import type { Progress } from "@/server/progress";

/** A shorter lag is left to the live job. */
export const CATCH_UP_AFTER = MINUTE_MS;

async function fill(tx: Tx, rows: Rows, clock: Clock, progress: Progress): Promise<void> {
  await claimDataset(tx, "demo");
  const launch = worldAtLaunch(clockAtLaunch(clock.now).launchedAt);
  const world = await playDays(tx, rows, launch, 0, clock, (done, total) =>
    progress("Simulating the demo", done, total),
  );
  await saveResidents(tx, withOddStates(world).residents);
  const { name, description, at } = RELEASE;
  await insertRelease(tx, {
    name,
    description,
    at: launch.launchedAt + at,
    source: null,
    author: "The demo",
  });
  await saveSchedule(tx, demoSchedule(launch.launchedAt, clock));
  await analyzeDemo(tx);
}

async function catchUp(
  tx: Tx,
  rows: Rows,
  stopped: DemoClock,
  clock: Clock,
  progress: Progress,
): Promise<void> {
  const long = lagOf(stopped, clock.now) > DAY_MS;
  const { launchedAt, playedUntil } = skipAbsence(stopped, clock.now);
  const residents = await loadResidents(tx);
  const world = await playDays(tx, rows, { launchedAt, residents }, playedUntil, clock, (done, total) => {
    if (long) progress("Catching the demo up", done, total);
  });
  const untouched = new Set(residents);
  await saveResidents(
    tx,
    world.residents.filter((resident) => !untouched.has(resident)),
  );
  if (long) await analyzeDemo(tx);
}

/**
 * Fills an empty embedded database with the demo, or brings the demo up to the present.
 * It is one transaction, so a start that is killed half way leaves nothing behind.
 */
export async function ensureDemo(context: Context, progress: Progress): Promise<void> {
  if (context.db.kind !== "embedded") return;
  const rows = (await context.engine()).reader();
  await context.db.write("simulate the demo", async (tx) => {
    const clock = clockOf(context);
    if ((await datasetOrigin(tx)) === null) return fill(tx, rows, clock, progress);
    const stopped = await loadClock(tx);
    if (stopped && lagOf(stopped, clock.now) > CATCH_UP_AFTER)
      await catchUp(tx, rows, stopped, clock, progress);
  });
}
