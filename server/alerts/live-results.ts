import type { RolloutResults } from "@/lib/rollouts/results";
import { isLive } from "@/lib/rollouts/rollout";
import type { Context } from "@/server/context";
import { readSources, resultsOf } from "@/server/rollouts/results";

export async function liveResults(context: Context): Promise<RolloutResults[]> {
  const sources = await readSources(context);
  return Promise.all(sources.attempts.filter(isLive).map((rollout) => resultsOf(context, rollout, sources)));
}
