import { ENTERED_CRITERIA, type EnteredId } from "@/lib/gates/entered-criteria";

export const MAX_SIGNAL_NAMES = 200;
export const MAX_BATCH_ROWS = 10_000;
export const MAX_BATCH_MIB = 2;
export const MAX_BATCHES_A_MINUTE = 600;
export const MAX_ROWS_A_MINUTE = 100_000;
export const LARGEST_VALUE = 1e15;

export const NAME_RULE =
  "a name of up to 64 letters, digits, dots, dashes and underscores, starting with a letter";

/** `Keep chatting` and `keep_chatting` are one name. Undefined for a text that is none. */
export function signalName(written: string): string | undefined {
  const name = written.normalize("NFKC").trim().toLowerCase().replace(/\s+/g, "_");
  return /^\p{L}[\p{L}\p{N}_.-]{0,63}$/u.test(name) ? name : undefined;
}

/** The shares that default alert rules watch. */
const WATCHED_SHARES = ["safety_interventions", "write_retries", "rules_agreement"];

export type SignalUnit = "share" | "yesNo" | "number";

export function criterionFedBy(name: string): (typeof ENTERED_CRITERIA)[EnteredId] | undefined {
  return Object.hasOwn(ENTERED_CRITERIA, name) ? ENTERED_CRITERIA[name as EnteredId] : undefined;
}

/** Only the names that a gate or a default rule reads have a unit that we know. */
export function unitOf(name: string): SignalUnit {
  const criterion = criterionFedBy(name);
  if (criterion) return "share" in criterion ? "share" : "yesNo";
  return WATCHED_SHARES.includes(name) ? "share" : "number";
}

/** Why a value cannot be in its signal's unit, as the end of a sentence. 85 for 85% would pass a gate. */
export function misfitValue(name: string, value: number): string | undefined {
  const unit = unitOf(name);
  if (unit === "yesNo" && value !== 0 && value !== 1)
    return `is not 1 for yes or 0 for no, as ${name} must be`;
  // A cost can also rise.
  const least = name === "token_saving" ? -10 : 0;
  if (unit === "share" && (value < least || value > 1))
    return `is not a share from ${least} to 1, as ${name} must be. Send 85% as 0.85`;
  return undefined;
}
