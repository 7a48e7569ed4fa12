import type { Interval } from "@/lib/stats/estimate";

export const VERDICTS = ["pass", "fail", "undecided"] as const;
export type Verdict = (typeof VERDICTS)[number];

/** The side of a limit on which a criterion passes. */
export type Limit = { side: "above" | "below" | "atLeast" | "atMost"; value: number };

function meets(value: number, limit: Limit): boolean {
  switch (limit.side) {
    case "above":
      return value > limit.value;
    case "below":
      return value < limit.value;
    case "atLeast":
      return value >= limit.value;
    case "atMost":
      return value <= limit.value;
  }
}

/** Passes or fails only when the whole interval is on one side. */
export function judgeInterval(interval: Interval | null, limit: Limit): Verdict {
  if (!interval) return "undecided";
  if (interval.every((end) => meets(end, limit))) return "pass";
  return interval.some((end) => meets(end, limit)) ? "undecided" : "fail";
}

export function judgeValue(value: number | null, limit: Limit): Verdict {
  return judgeInterval(value === null ? null : [value, value], limit);
}

export function combineVerdicts(verdicts: Verdict[]): Verdict {
  if (verdicts.includes("fail")) return "fail";
  return verdicts.length > 0 && verdicts.every((verdict) => verdict === "pass") ? "pass" : "undecided";
}
