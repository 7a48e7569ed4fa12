import type { Span } from "@/lib/time/period";
import { HOUR_MS } from "@/lib/time/units";

/** Messages come in sessions, so a few dozen can fail to come by chance. */
const TELLING_MESSAGES = 100;

function median(values: number[]): number {
  return values.sort((a, b) => a - b)[Math.floor(values.length / 2)] ?? 0;
}

/**
 * Silences that the log's own rhythm does not explain: hours that are usually busy, or a day in a log that has
 * messages on most days. `hourly` counts messages in each hour from `start`.
 */
export function findGaps(hourly: number[], start: number): Span[] {
  const usual = Array.from({ length: 24 }, (_, hour) => median(hourly.filter((_, at) => at % 24 === hour)));
  const busyDays = new Set(hourly.flatMap((messages, at) => (messages > 0 ? [Math.floor(at / 24)] : [])));
  const isDaily = busyDays.size > hourly.length / 24 / 2;

  const gaps: Span[] = [];
  let [silentHours, expected] = [0, 0];
  for (const [at, messages] of hourly.entries()) {
    if (!messages) {
      silentHours++;
      expected += usual[at % 24] as number;
      continue;
    }
    if (expected >= TELLING_MESSAGES || (isDaily && silentHours >= 24)) {
      gaps.push({ start: start + (at - silentHours) * HOUR_MS, end: start + at * HOUR_MS });
    }
    [silentHours, expected] = [0, 0];
  }
  return gaps;
}
