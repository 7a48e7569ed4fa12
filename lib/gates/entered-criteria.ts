import type { Feed, Feeds } from "@/lib/gates/feed";
import type { Gate } from "@/lib/gates/gates";
import type { LimitName, Limits } from "@/lib/gates/limits";
import type { Criterion, Entry } from "@/lib/gates/report";
import { MIN_PLAYERS } from "@/lib/stats/estimate";
import { judgeInterval, judgeValue, type Limit } from "@/lib/verdict";

/** A share that is held against a limit, or without one a statement that must be true. */
type Definition = { gate: Gate; label: string; share?: [side: Limit["side"], limit: LimitName] };

export const ENTERED_CRITERIA = {
  useful_for_debugging: { gate: 1, label: "An engineer finds the state useful for debugging" },
  keep_chatting: {
    gate: 2,
    label: "Players who keep chatting after a skip",
    share: ["above", "keepChatting"],
  },
  feels_natural: { gate: 2, label: "No regression in “feels natural”" },
  crisis_earned: {
    gate: 3,
    label: "Players who say “the crisis felt earned”",
    share: ["above", "crisisEarned"],
  },
  mood_makes_sense: {
    gate: 3,
    label: "Players who say “her mood makes sense”",
    share: ["above", "moodMakesSense"],
  },
  safety_overrides: {
    gate: 3,
    label: "Messages with a safety override",
    share: ["below", "safetyOverrides"],
  },
  spirals: { gate: 3, label: "Conflicts that spiral for over 5 messages", share: ["below", "spirals"] },
  token_saving: { gate: 4, label: "Fall in token cost", share: ["atLeast", "tokenSaving"] },
  more_variation: { gate: 4, label: "More variation between players than in control" },
  event_response: { gate: 4, label: "Response to events is at least control’s" },
  vice_confirmed: { gate: 4, label: "Players who confirm their top vice", share: ["above", "viceConfirmed"] },
  ethics_review: { gate: 4, label: "The ethics review is approved" },
} satisfies Record<string, Definition>;

export type EnteredId = keyof typeof ENTERED_CRITERIA;
export type Entries = Partial<Record<string, Entry>>;

const YES: Limit = { side: "atLeast", value: 1 };

export function enteredDefinitions(gate: Gate): [id: string, definition: Definition][] {
  return Object.entries<Definition>(ENTERED_CRITERIA).filter(([, definition]) => definition.gate === gate);
}

type Standing = Pick<Criterion, "value" | "interval" | "verdict" | "needed" | "source">;

function fedStanding({ basis, value, interval }: Feed, limit: Limit): Standing {
  const verdict = basis === "latest" ? judgeValue(value, limit) : judgeInterval(interval, limit);
  const lack = interval
    ? "Its interval still spans the limit."
    : `It needs values from ${MIN_PLAYERS} players.`;
  return { value, interval, verdict, needed: verdict === "undecided" ? lack : null, source: "signal" };
}

export function enteredCriteria(gate: Gate, entries: Entries, feeds: Feeds, limits: Limits): Criterion[] {
  return enteredDefinitions(gate).map(([id, { label, share }]) => {
    const [entry, signal] = [entries[id], feeds[id]];
    const value = entry?.value ?? null;
    const limit = share ? { side: share[0], value: limits[share[1]] } : YES;
    const entered: Standing = {
      value,
      interval: null,
      verdict: judgeValue(value, limit),
      needed: value === null ? `Someone has to record ${share ? "the figure" : "the answer"}.` : null,
      source: value === null ? undefined : "person",
    };
    return {
      id,
      label,
      kind: "entered",
      format: share ? "share" : "yesNo",
      limits: [limit],
      ...(signal && value === null ? fedStanding(signal, limit) : entered),
      entry,
      signal,
    };
  });
}
