import type { StepKind } from "@/lib/rollouts/lifecycle/inputs";
import type { Rollout } from "@/lib/rollouts/rollout";

export type DialogStep = Exclude<StepKind, "create" | "edit">;

export type StepText = { label: string; description: string; writesCohorts?: boolean };

/** In the order of the buttons. */
export function stepTexts({ origin, percentage, autoRollback }: Rollout): Record<DialogStep, StepText> {
  return {
    start: {
      label: "Start",
      description: "Enrols eligible players now, and new ones as they come.",
      writesCohorts: true,
    },
    resume: {
      label: "Resume",
      description: "Enrols those who became eligible meanwhile, and goes on enrolling.",
      writesCohorts: true,
    },
    ramp: {
      label: "Ramp",
      description:
        percentage === 0
          ? "So far only the game enrols. Shadowboard will also enrol this share of the other recently active players."
          : "Changes the share that is enrolled. Players who are already enrolled stay in their cohort.",
      writesCohorts: true,
    },
    release: {
      label: "Release rolled-back players",
      description: "Lets this rollout enrol the players who were rolled back from another phase.",
      writesCohorts: true,
    },
    pause: {
      label: "Pause",
      description: "Stops new enrolment. Enrolled players keep their cohort, and results go on.",
    },
    reweight:
      origin === "game"
        ? {
            label: "State the intended split",
            description: "The split that the game meant, for the sample-ratio check. Nobody moves.",
          }
        : { label: "Change weights", description: "Applies to players who enrol from now on. Nobody moves." },
    criteria: {
      label: "Change guardrails",
      description: "Sets the goal and the margins. A change after the start is flagged on the results.",
    },
    move: {
      label: "Move players",
      description: "Players who are placed by hand are left out of the results.",
      writesCohorts: true,
    },
    safeguard: autoRollback
      ? {
          label: "Turn off auto roll-back",
          description: "A critical alert will no longer roll this phase back.",
        }
      : {
          label: "Turn on auto roll-back",
          description: "A critical alert will roll this phase back by itself.",
          writesCohorts: true,
        },
    conclude: {
      label: "Conclude",
      description: "Ends the rollout, freezes its results and hands its players over to any later phase.",
    },
    roll_back: {
      label: "Roll back",
      description: "Returns everyone in the phase to control at once, and freezes the results.",
      writesCohorts: true,
    },
    discard: { label: "Discard", description: "Deletes this draft." },
  };
}
