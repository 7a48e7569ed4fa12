import { takenSteps } from "@/db/rollouts/taken-steps";
import type { StepKind } from "@/lib/rollouts/lifecycle/inputs";
import { rolloutHref } from "@/lib/rollouts/rollout";
import type { TimeMarker } from "@/lib/time/marker";
import type { Context } from "@/server/context";

const MARKED: StepKind[] = [
  "start",
  "ramp",
  "pause",
  "resume",
  "release",
  "reweight",
  "roll_back",
  "conclude",
];

export async function rolloutMarkers(context: Context): Promise<TimeMarker[]> {
  const steps = await context.db.read("rollout markers", (tx) => takenSteps(tx, { kinds: MARKED }));
  return steps.map(({ at, phase, summary }) => ({
    at,
    label: `Phase ${phase}: ${summary}`,
    kind: "rollout",
    href: rolloutHref(phase),
  }));
}
