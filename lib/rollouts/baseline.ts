import { calendarFor, dayAt, type LogStatus, RETENTION_DAYS } from "@/lib/rollouts/calendar";
import { type Members, noMembers } from "@/lib/rollouts/members";
import { retentionSums, sessionSums } from "@/lib/rollouts/outcomes";
import type { Guardrail } from "@/lib/rollouts/results";
import { type Eligibility, equalArms } from "@/lib/rollouts/rollout";
import { drawSample } from "@/lib/rollouts/sample";
import type { Measure } from "@/lib/stats/measure";
import { measureRatio } from "@/lib/stats/ratio";
import type { Steps } from "@/lib/steps";
import { eachRun, playerSlotsOf, type Slice } from "@/lib/summaries/slice";
import type { Clock } from "@/lib/time/period";
import { DAY_MS } from "@/lib/time/units";

/** The guardrails as they stand without any rollout, over `days`. */
export type Baseline = Record<Guardrail, Measure> & { days: number };

/** Those who were eligible at `since` join then, and the others with their first message after it. */
function pretendMembers(
  slices: readonly Slice<"activity">[],
  eligibility: Eligibility,
  since: number,
): Members {
  const members = noMembers(playerSlotsOf(slices));
  const { arm, start, end } = members;
  const activeFrom = since - (eligibility.activeWithinDays ?? Number.POSITIVE_INFINITY) * DAY_MS;
  const isOld = new Uint8Array(arm.length);
  eachRun(slices, "activity", {}, ({ slice, key, columns, from, to }) => {
    for (let row = from; row < to; row++) {
      const player = key[row]!;
      if (slice.start < since) isOld[player] = 1;
      if (arm[player] === 0 || slice.start < activeFrom || (isOld[player] && eligibility.newPlayersOnly))
        continue;
      arm[player] = 0;
      start[player] = Math.max(since, slice.start + columns.first[row]!);
    }
  });
  end.fill(Number.POSITIVE_INFINITY);
  return members;
}

/** Replays the last four weeks as if the rollout had begun then, keeping the log's first third as its past. */
export function* measureBaseline(
  slices: readonly Slice<"activity">[],
  eligibility: Eligibility,
  status: LogStatus,
  clock: Clock,
): Steps<Baseline> {
  const calendar = calendarFor(0, null, status, clock);
  const length = Math.min(RETENTION_DAYS * DAY_MS, (2 / 3) * (calendar.until - calendar.from));
  const since = calendar.days[dayAt(calendar, calendar.until - length)]!.start;
  const design = { arms: equalArms(["everyone"]), splits: [] };
  const sample = yield* drawSample(slices, pretendMembers(slices, eligibility, since), calendar, design);
  const chapters: number[] = eligibility.chapters;
  const players = sample.byArm[0]!.filter(
    (player) => chapters.length === 0 || chapters.includes(sample.chapter[player]!),
  );
  return {
    messages_per_session: measureRatio(sessionSums(sample, players)),
    retention_d7: measureRatio(retentionSums(sample, players, 7)),
    days: Math.ceil((calendar.until - since) / DAY_MS),
  };
}
