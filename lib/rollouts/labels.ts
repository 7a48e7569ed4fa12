import type { FormatName } from "@/lib/format";
import type { OutcomeName } from "@/lib/rollouts/results";
import type { RolloutStatus } from "@/lib/rollouts/rollout";

export const STATUS_LABELS: Record<RolloutStatus, string> = {
  draft: "Draft",
  running: "Running",
  paused: "Paused",
  rolled_back: "Rolled back",
  concluded: "Concluded",
};

type OutcomeLabel = {
  label: string;
  definition: string;
  /** Why it can have fewer players than its arm. */
  counted: string;
  format: FormatName;
  /** How its difference from control is shown and judged. */
  scale: "relative" | "absolute";
};

export const OUTCOME_LABELS: Record<OutcomeName, OutcomeLabel> = {
  messages_per_session: {
    label: "Messages per session",
    definition: "All messages over all sessions. A session ends after 30 idle minutes.",
    counted: "A player counts once they have played in the rollout.",
    format: "number",
    scale: "relative",
  },
  retention_d7: {
    label: "Day-7 retention",
    definition:
      "Players who sent a message on the 7th calendar day after their assignment, once it has ended.",
    counted: "A player counts once their 7th day has ended.",
    format: "share",
    scale: "absolute",
  },
  retention_d1: {
    label: "Day-1 retention",
    definition: "Players who sent a message on the calendar day after their assignment, once it has ended.",
    counted: "A player counts once the day after their assignment has ended.",
    format: "share",
    scale: "absolute",
  },
  messages_per_day: {
    label: "Messages per day",
    definition: "Per enrolled player and day, adjusted for each player's 14 days before assignment (CUPED).",
    counted: "A player counts once the log covers some of their time in the rollout.",
    format: "number",
    scale: "relative",
  },
  skip_spread: {
    label: "Skip-rate spread",
    definition: "The variance between players of the chance that the companion skips a reply.",
    counted: "A player counts once they have a state.",
    format: "variance",
    scale: "absolute",
  },
};
