import { z } from "zod";
import { plural } from "@/lib/format";
import { ok, type Result } from "@/lib/health/report";
import { reasonSchema } from "@/lib/input-fields";
import { formatDuration } from "@/lib/time/format";
import { DAY_MS } from "@/lib/time/units";

export const ERASE_AFTER_DAYS = 7;
export const ERASE_AFTER_MS: number = ERASE_AFTER_DAYS * DAY_MS;

const MASS_PLAYERS = 10;
const MASS_SHARE = 0.05;

/** More than people who close their accounts would explain, so that it may be an accident or a restore. */
export function isMassVanishing(vanished: number, known: number): boolean {
  return vanished > known / 2 || (vanished >= MASS_PLAYERS && vanished > known * MASS_SHARE);
}

/** The times at which the first and the last of them vanished. */
type Group = { players: number; firstAt: number; lastAt: number };

/** The hidden players: those who wait for an admin, and those who will be erased when their time is up. */
export type Vanished = { held?: Group; scheduled?: Group };

/** `lastAt` is that of the group that the admin saw, so that nobody who vanished later is confirmed with it. */
export const confirmationSchema = z.object({
  lastAt: z.int().min(0).max(Date.UTC(9999)),
  reason: reasonSchema,
});
export type ConfirmationInput = z.output<typeof confirmationSchema>;

const EFFECT = "Their cohort history, notes and review cases are hidden, and count in no figure.";

function vanishedText(players: number): string {
  return `${plural(players, "player has", "players have")} vanished from the game's tables`;
}

export function checkVanished({ held, scheduled }: Vanished, now: number): Result {
  if (held)
    return {
      level: "warning",
      count: held.players,
      summary: `${vanishedText(held.players)}, which is too many to erase without an admin's word.`,
      effect: `${EFFECT} The results of a rollout that ends are not frozen meanwhile.`,
      fix: "If this is an accident or a restore, load their rows again and everything comes back. If they were deleted on purpose, an admin confirms that on the Data health page.",
    };
  if (!scheduled) return ok("No player has vanished from the game's tables.");
  const left = scheduled.firstAt + ERASE_AFTER_MS - now;
  return {
    level: "notice",
    count: scheduled.players,
    summary: `${vanishedText(scheduled.players)}. What we hold about them is erased ${ERASE_AFTER_DAYS} days after that, beginning ${left > 0 ? `in ${formatDuration(left)}` : "now"}.`,
    effect: EFFECT,
    fix: "Nothing is needed if they were deleted on purpose. If their rows return in time, everything comes back.",
  };
}
