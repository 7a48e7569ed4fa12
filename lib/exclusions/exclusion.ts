import { plural } from "@/lib/format";
import type { Status } from "@/lib/summaries/status";
import { formatDateTime } from "@/lib/time/format";
import type { Span } from "@/lib/time/period";

/** An exclusion in force. It leaves out a stretch of time, or with none, so many players. */
export type ExclusionRule = { id: number; reason: string; span: Span | null; players: number };

/** An exclusion as it is listed. `messages` counts those that it covers, whether or not another does too. */
export type ListedExclusion = Omit<ExclusionRule, "players"> & {
  userIds: string[];
  author: string;
  addedAt: number;
  withdrawnAt: number | null;
  messages: number | null;
};

export type ExclusionsReport = {
  answer: string;
  status: Status;
  /** Of the whole log. */
  messages: { excluded: number; all: number };
  /** The newest first. */
  exclusions: ListedExclusion[];
};

/** Those that bear on any of these stretches of time. */
export function rulesTouching(rules: ExclusionRule[], ...spans: Span[]): ExclusionRule[] {
  return rules.filter(
    ({ span }) => !span || spans.some(({ start, end }) => start < span.end && span.start < end),
  );
}

/** In order, with those that overlap joined. */
export function excludedSpans(rules: ExclusionRule[]): Span[] {
  const joined: Span[] = [];
  for (const { start, end } of rules.flatMap(({ span }) => span ?? []).sort((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else joined.push({ start, end });
  }
  return joined;
}

export function describeSubject(
  { span, players }: Pick<ExclusionRule, "span" | "players">,
  timeZone: string,
): string {
  return span
    ? [span.start, span.end].map((at) => formatDateTime(at, timeZone)).join(" to ")
    : plural(players, "player");
}

export function describeRule(rule: ExclusionRule, timeZone: string): string {
  return `${describeSubject(rule, timeZone)} (${rule.reason})`;
}

/** What a command says of the exclusions that bear on a stretch of time. */
export function exclusionsLine({ exclusions, timeZone }: Status, span: Span | null, isOff: boolean): string {
  const rules = span ? rulesTouching(exclusions, span).map((rule) => describeRule(rule, timeZone)) : [];
  return rules.length === 0
    ? ""
    : `${isOff ? "Counted here, although excluded" : "Left out"}: ${rules.join("; ")}`;
}
