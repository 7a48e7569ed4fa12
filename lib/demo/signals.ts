import { diceFor } from "@/lib/demo/dice";
import type { LogEntry } from "@/lib/demo/log-entry";
import { LATENCY_INCIDENT, PHASE_2 } from "@/lib/demo/story";
import type { Span } from "@/lib/time/period";
import { HOUR_MS } from "@/lib/time/units";

export type SentSignal = { name: string; value: number; at: number; userId: string | null };

const REPORT_EVERY = 6 * HOUR_MS;

/** The game samples its messages. An id is random, so its first digits choose the sample. */
export function signalsOfMessage(
  { messageId, userId, at, chapter }: LogEntry,
  cohort: string | null,
): SentSignal[] {
  if (cohort === null || messageId >= "20") return [];
  const [dice, treated] = [diceFor(`signals:${messageId}`), cohort === PHASE_2.cohort];
  const tokens = (850 + 70 * chapter) * (treated ? 0.94 : 1) * Math.exp(dice.normal(0, 0.25));
  return [
    { name: "keep_chatting", value: Number(dice.chance(treated ? 0.78 : 0.66)), at, userId },
    { name: "token_cost", value: Math.round(tokens), at, userId },
  ];
}

/** What the game reports of itself in a span of the demo's clock. Writes are retried more while the scorer is slow. */
export function signalsOfGame({ start, end }: Span, launchedAt: number): SentSignal[] {
  const sent: SentSignal[] = [];
  for (let at = Math.ceil(Math.max(0, start) / REPORT_EVERY) * REPORT_EVERY; at < end; at += REPORT_EVERY) {
    const dice = diceFor(`signals:${at}`);
    const inIncident = at >= LATENCY_INCIDENT.start && at < LATENCY_INCIDENT.end;
    const usual = {
      write_retries: inIncident ? 0.024 : 0.004,
      rules_agreement: 0.82,
      safety_interventions: 0.06,
      safety_overrides: 0.04,
    };
    for (const [name, share] of Object.entries(usual)) {
      const value = Number((share + dice.normal(0, 0.08 * Math.min(share, 1 - share))).toFixed(4));
      sent.push({ name, value, at: launchedAt + at, userId: null });
    }
  }
  return sent;
}
