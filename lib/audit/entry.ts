import { humanize } from "@/lib/labels";
import { playerHref } from "@/lib/players/href";
import type { StepOutcome } from "@/lib/rollouts/lifecycle/steps";

export const ENTRIES_A_PAGE = 50;

/** Only admins see who has access, and where the webhook goes. */
export const ADMIN_AREAS = ["person", "token", "webhook"];

export type StoredEntry = {
  id: number;
  at: Date;
  actor: string;
  action: string;
  subject: string;
  reason: string;
  before: unknown;
  after: unknown;
};

export type AuditEntry = Omit<StoredEntry, "before" | "after"> & {
  summary: string;
  href: string | null;
  /** The plain values that it set, such as "role: viewer → editor". */
  changes: string[];
  /** The players whom a move by hand placed. */
  moves: NonNullable<StepOutcome["moves"]>;
};

export type AuditReport = {
  answer: string;
  areas: string[];
  entries: AuditEntry[];
  total: number;
  page: number;
};

const SUMMARIES: Record<string, string> = {
  "data.import": "Imported a file",
  "data.leave_demo": "Deleted the demo",
  "data.maintain": "Pruned the log and archived idle players",
  "gate.enter": "Recorded an answer for a gate",
  "gate.sign": "Signed a decision",
  "person.sign_up": "Joined through single sign-on",
  "player.forget": "Erased a player",
  "player.hide": "Hid players whom the game deleted",
  "player.return": "Showed players again",
  "review.rate": "Rated a case",
  "status.schedule": "Changed the weekly status",
};

const HREFS: Record<string, (id: string) => string> = {
  rollout: (phase) => `/cohorts/${phase}`,
  gate: (gate) => `/gates/${gate}`,
  note: (id) => `/notes/${id}`,
  review: (id) => `/reviews/${id}`,
  player: playerHref,
};

/** A rating would sway the next reviewer, and notes and states are read where erasure and removal apply. */
const WITHOUT_VALUES = ["review", "note", "player"];
const BOOKKEEPING = ["summary", "version", "digest", "record"];

function fieldsOf(value: unknown): Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? { ...value } : {};
}

function changesOf(before: Record<string, unknown>, after: Record<string, unknown>): string[] {
  const isPlain = (value: unknown): boolean =>
    value !== undefined && (value === null || typeof value !== "object");
  return Object.entries(after)
    .filter(
      ([name, value]) =>
        isPlain(value) && value !== before[name] && value !== "" && !BOOKKEEPING.includes(name),
    )
    .map(
      ([name, value]) =>
        `${name}: ${isPlain(before[name]) ? `${before[name] ?? "none"} → ` : ""}${value ?? "none"}`,
    );
}

/** An action without words of its own reads as its name does: "token.revoke" is "Token: revoke". */
export function describeEntry({ before, after, ...entry }: StoredEntry): AuditEntry {
  const [area = "", verb = ""] = entry.action.split(".");
  const [kind = "", id] = entry.subject.split(":");
  const { summary, moves = [] } = fieldsOf(after) as Partial<StepOutcome>;
  return {
    ...entry,
    summary:
      (typeof summary === "string" && summary) ||
      SUMMARIES[entry.action] ||
      `${humanize(area)}: ${verb.replaceAll("_", " ")}`,
    href: (id && entry.action !== "player.forget" && HREFS[kind]?.(id)) || null,
    changes: WITHOUT_VALUES.includes(area) ? [] : changesOf(fieldsOf(before), fieldsOf(after)),
    moves,
  };
}
