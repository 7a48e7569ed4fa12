import { keysByCode, keysFrom } from "@/lib/population/player-states";
import { type Activity, tallyActivity } from "@/lib/rollouts/activity";
import { type Calendar, dayAt, HISTORY_DAYS } from "@/lib/rollouts/calendar";
import type { Members } from "@/lib/rollouts/members";
import { cohortsOf, type Rollout } from "@/lib/rollouts/rollout";
import { sharesInForce } from "@/lib/rollouts/splits";
import type { Steps } from "@/lib/steps";
import type { Slice } from "@/lib/summaries/slice";
import { DAY_MS } from "@/lib/time/units";

/** How much of each member's time the log speaks for. */
type Exposure = {
  playerDays: Float64Array;
  /** Messages a day before the assignment. NaN where the log holds less than a day of that time. */
  earlierRate: Float64Array;
  /** The first and last day after the assignment that the log holds whole. */
  firstWholeDay: Int32Array;
  lastWholeDay: Int32Array;
  /** Makes up for a change of weights, after which one arm would otherwise hold more of the late joiners. */
  weight: Float64Array;
};

/** Everything that is known of each member. `byArm` lists the positions of those who count. */
export type Sample = Members & Activity & Exposure & { cohorts: string[]; byArm: Int32Array[] };

type Design = Pick<Rollout, "arms" | "splits">;

function exposureOf(
  { arm, start, end }: Members,
  { day, earlierMessages }: Activity,
  calendar: Calendar,
  design: Design,
): Exposure {
  const size = arm.length;
  const [playerDays, earlierRate] = [new Float64Array(size), new Float64Array(size)];
  const [firstWholeDay, lastWholeDay] = [new Int32Array(size), new Int32Array(size)];
  const weight = new Float64Array(size);
  const sharesAt = sharesInForce(design);
  const firstShares = sharesAt(Number.NEGATIVE_INFINITY);
  const [firstLoggedDay, dayUnderWay] = [dayAt(calendar, calendar.from), dayAt(calendar, calendar.until)];

  for (let player = 0; player < size; player++) {
    const ownArm = arm[player]!;
    if (ownArm < 0) continue;
    const joined = start[player]!;
    const left = Math.min(end[player]!, calendar.until);
    const historyFrom = Math.max(
      calendar.from,
      calendar.days[Math.max(0, day[player]! - HISTORY_DAYS)]!.start,
    );
    const historyDays = (joined - historyFrom) / DAY_MS;

    playerDays[player] = Math.max(0, left - Math.max(joined, calendar.from)) / DAY_MS;
    earlierRate[player] = historyDays >= 1 ? earlierMessages[player]! / historyDays : Number.NaN;
    firstWholeDay[player] = firstLoggedDay - day[player]!;
    lastWholeDay[player] = (left === calendar.until ? dayUnderWay : dayAt(calendar, left)) - 1 - day[player]!;
    weight[player] = firstShares[ownArm]! / sharesAt(joined)[ownArm]! || 1;
  }
  return { playerDays, earlierRate, firstWholeDay, lastWholeDay, weight };
}

export function* drawSample(
  slices: readonly Slice<"activity">[],
  members: Members,
  calendar: Calendar,
  design: Design,
): Steps<Sample> {
  const cohorts = cohortsOf(design);
  const byArm = keysByCode(keysFrom(members.arm, 0), members.arm, cohorts.length);
  const activity = yield* tallyActivity(slices, members, calendar, cohorts.length);
  return { ...members, ...activity, ...exposureOf(members, activity, calendar, design), cohorts, byArm };
}
