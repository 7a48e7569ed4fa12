import { limitChanges } from "@/lib/gates/limit-fields";
import { DEFAULT_LIMITS, type Limits } from "@/lib/gates/limits";

type Revision = { id: number; at: Date; actor: string; reason: string };

export type LimitHistory = {
  limits: Limits;
  /** The id of the revision in force, or 0 for the defaults. */
  revision: number;
  revisions: (Revision & { changes: string[] })[];
};

/** Takes one revision more than it shows, newest first, so as to tell what the last one shown changed. */
export function limitHistoryOf(stored: (Revision & { limits: Limits })[], shown: number): LimitHistory {
  const limitsAt = (index: number): Limits => ({ ...DEFAULT_LIMITS, ...stored[index]?.limits });
  return {
    limits: limitsAt(0),
    revision: stored[0]?.id ?? 0,
    revisions: stored.slice(0, shown).map(({ id, at, actor, reason }, index) => ({
      id,
      at,
      actor,
      reason,
      changes: limitChanges(limitsAt(index + 1), limitsAt(index)),
    })),
  };
}
