import { PHASE_2 } from "@/lib/demo/story";
import { usualSteps } from "@/lib/schedules/inputs";
import { type Schedule, UNTOUCHED } from "@/lib/schedules/schedule";
import type { Clock } from "@/lib/time/period";

/** Phase 2's ramp over the players whom the game left out. It waits for approval, so it takes nobody unasked. */
export function demoSchedule(launchedAt: number, clock: Clock): Schedule {
  const shareSince = launchedAt + PHASE_2.start;
  const steps = usualSteps({ status: "running", percentage: 0 }, shareSince, clock);
  return {
    ...{ phase: PHASE_2.phase, attempt: 1, version: 1, past: [], shareSince, stopped: null, ...UNTOUCHED },
    pending: steps.map((step, index) => {
      if (index === 0) return { ...step, players: 300, approval: "editor" };
      return step.percentage === 100 ? { ...step, guardrails: "all_passing", signedGate: true } : step;
    }),
    setBy: "Simulated PM",
    setAt: clock.now,
    reason: "The launch plan: 10, 25, 50 and 100%, a week apart.",
    waiver: { reason: "The gate needs more players than the game has assigned.", failed: [] },
  };
}
