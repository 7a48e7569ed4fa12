import { type Assessment, type Evaluation, unknown } from "@/lib/alerts/alert";
import { plural } from "@/lib/format";
import type { Limits } from "@/lib/gates/limits";
import type { Status } from "@/lib/summaries/status";
import { formatDuration } from "@/lib/time/format";
import { MINUTE_MS } from "@/lib/time/units";

/** A sync that recovers within this long, as after a dropped connection, is worth nobody's attention. */
const SYNC_GRACE_MS = MINUTE_MS;
const STALE_AFTER_MS = 5 * MINUTE_MS;

function sinceSync({ syncedAt }: Status, now: number): number {
  return syncedAt === null ? Number.POSITIVE_INFINITY : now - Date.parse(syncedAt);
}

/** Why the summaries say nothing of the present, if they don't. */
export function whyUnreliable(status: Status, now: number): string | null {
  if (status.backfill) return "The log is still being summarised.";
  return sinceSync(status, now) > STALE_AFTER_MS ? "The summaries are behind the game’s tables." : null;
}

export function syncReading(status: Status, now: number): Evaluation {
  const condition = {
    condition: "sync",
    level: "warning",
    title: "Failing sync",
    href: "/health",
  } as const;
  const since = sinceSync(status, now);
  if (status.failure === null) {
    const unreliable = whyUnreliable(status, now);
    return {
      ...condition,
      ...(unreliable ? unknown(unreliable) : { state: "clear", detail: "The last sync succeeded." }),
    };
  }
  if (since <= SYNC_GRACE_MS)
    return { ...condition, state: "near", detail: "The last sync failed, and is being retried." };
  const detail =
    status.syncedAt === null
      ? "No sync has succeeded yet."
      : `The last good sync was ${formatDuration(since)} ago.`;
  return { ...condition, state: "firing", detail };
}

type Log = { messages: number; imported: boolean };

function silenceAssessment({ syncedAt, newestAt }: Status, log: Log, limits: Limits): Assessment {
  if (log.imported) return unknown("Imported files do not grow by themselves.");
  if (!syncedAt || !newestAt || log.messages < limits.alertMinimumSample)
    return unknown(`Needs a log of ${plural(limits.alertMinimumSample, "message")}.`);
  // Measured up to the last sync, so that our own downtime is not taken for the game's.
  const silence = Math.max(0, Date.parse(syncedAt) - Date.parse(newestAt));
  return {
    state: silence > limits.alertSilenceMinutes * MINUTE_MS ? "firing" : "clear",
    detail: `The newest message is ${formatDuration(silence)} old.`,
  };
}

export function silenceReading(status: Status, log: Log, limits: Limits): Evaluation {
  return {
    condition: "silence",
    level: "warning",
    title: `Log silent for over ${plural(limits.alertSilenceMinutes, "minute")}`,
    href: "/health",
    limit: "alertSilenceMinutes",
    ...silenceAssessment(status, log, limits),
  };
}
