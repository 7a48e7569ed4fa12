import { HOUR_MS } from "@/lib/time/units";
import type { Context } from "@/server/context";
import type { Job } from "@/server/jobs/job";
import { enrolNewcomers } from "@/server/rollouts/enrol-newcomers";
import { freezeEndedRollouts } from "@/server/rollouts/freeze";
import { keepEvidence } from "@/server/rollouts/keep";
import { concludeVacatedPhases } from "@/server/rollouts/own-steps";

/** Enrolment comes last, so that a lost right to write holds up nothing else. */
async function run(context: Context): Promise<void> {
  await concludeVacatedPhases(context);
  await freezeEndedRollouts(context);
  await enrolNewcomers(context);
}

export const enrolmentJob: Job = { name: "enrolment", restMs: 10_000, run };

export const keepingJob: Job = {
  name: "rollout evidence",
  restMs: 10_000,
  run: (context: Context): Promise<void> => keepEvidence(context, HOUR_MS),
};
