import { plural } from "@/lib/format";

/** From the worst down. A notice needs no action. */
export const LEVELS = ["critical", "warning", "unchecked", "notice", "ok"] as const;
export type Level = (typeof LEVELS)[number];

export const CHECK_TITLES = {
  freshness: "Freshness",
  gaps: "Gaps in the log",
  stamps: "Timestamps",
  excluded: "Excluded values",
  repeats: "Repeated messages",
  composites: "Composite scores",
  divergences: "Stored divergences",
  coverage: "Log coverage",
  damaged: "Damaged states",
  oversized: "Oversized states",
  newer: "State schema version",
  stateless: "Players with no state",
  vanished: "Vanished players",
  summaries: "Summaries",
  reading: "Tables and read rights",
  rowSecurity: "Row-level security",
  writing: "Write rights",
  exposure: "Exposure to the public API",
  indexes: "Indexes",
  overflow: "Column overflow",
  retention: "Retention",
} as const;
export type CheckId = keyof typeof CHECK_TITLES;

export type Example = { label: string; href: string };

export type Problem = {
  level: "critical" | "warning" | "notice";
  summary: string;
  /** How many rows, players or objects are affected. */
  count: number;
  /** What it does to the figures. */
  effect: string;
  fix: string;
  sql?: string;
  examples?: Example[];
};

export type Result = Problem | { level: "ok" | "unchecked"; summary: string };
export type Check = Result & { id: CheckId; title: string };

export type HealthReport = {
  answer: string;
  /** The worst level of any check. */
  level: Level;
  /** When the checks that read the whole log last ran. */
  scannedAt: string | null;
  scanning: boolean;
  simulated: boolean;
  checks: Check[];
};

export const EXAMPLES_SHOWN = 5;

export const ok = (summary: string): Result => ({ level: "ok", summary });

export function isFinding(check: Check): check is Check & Problem {
  return "effect" in check;
}

/** Worst first. A check with no result is unchecked, for the reason given. */
export function rankChecks(results: Partial<Record<CheckId, Result>>, whyUnchecked: string): Check[] {
  const unchecked: Result = { level: "unchecked", summary: whyUnchecked };
  return (Object.keys(CHECK_TITLES) as CheckId[])
    .map((id) => ({ id, title: CHECK_TITLES[id], ...(results[id] ?? unchecked) }))
    .sort((a, b) => LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level));
}

export function healthAnswer(checks: Check[]): string {
  const [critical = [], warnings = [], unchecked = []] = LEVELS.map((level) =>
    checks.filter((check) => check.level === level),
  );
  const counts = [
    critical.length > 0 && plural(critical.length, "critical finding"),
    warnings.length > 0 && plural(warnings.length, "warning"),
  ].filter(Boolean);
  const [worst] = [...critical, ...warnings];
  const pending = unchecked.length > 0 ? ` ${plural(unchecked.length, "check")} could not run yet.` : "";
  if (worst) return `${counts.join(" and ")}; start with “${worst.title}”.${pending}`;
  return pending
    ? `Nothing is wrong so far.${pending}`
    : `The data is sound: none of ${checks.length} checks needs action.`;
}
