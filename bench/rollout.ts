import { randomUUID } from "node:crypto";
import { type Bench, duration, type Line, timed } from "@/bench/bench";
import { plural } from "@/lib/format";
import { CONTROL_COHORT } from "@/lib/game";
import type { Actor } from "@/lib/roles";
import type { Step } from "@/lib/rollouts/lifecycle/inputs";
import { EVERYONE, equalArms } from "@/lib/rollouts/rollout";
import { openContext } from "@/server/open-context";
import { prepareDatabase } from "@/server/prepare-database";
import { previewStep, takeStep } from "@/server/rollouts/steps";
import { readSettings } from "@/server/settings";

const TARGET_MS = 5_000;
const PHASE = 3;
const PM: Actor = { id: "bench", name: "pm@example.com", role: "editor" };

/**
 * The game's read, over and over until `isDone`. With a lock time-out of 1 ms, a read that waited for a lock
 * would fail.
 */
async function watchReads(
  { game }: Bench,
  userId: string,
  isDone: () => boolean,
): Promise<{ reads: number; blocked: number }> {
  const counts = { reads: 0, blocked: 0 };
  while (!isDone()) {
    await game
      .query(
        `set local lock_timeout = 1; select cohort, phase from bayesian_ab_assignments where user_id = '${userId}'; select pg_sleep(0.01)`,
      )
      .then(
        () => counts.reads++,
        () => counts.blocked++,
      );
  }
  return counts;
}

async function timeStep(bench: Bench, name: string, take: () => Promise<{ players: number }>): Promise<Line> {
  const [player] = await bench.game.query("select user_id from bayesian_states limit 1");
  let isDone = false;
  const watching = watchReads(bench, player?.user_id, () => isDone);
  const { result, ms } = await timed(take).finally(() => {
    isDone = true;
  });
  const { reads, blocked } = await watching;
  return {
    name: `${name} ${plural(result.players, "player")}`,
    measured: `${duration(ms)}; ${blocked} of the game's ${plural(reads + blocked, "read")} blocked`,
    target: `${duration(TARGET_MS)}, none blocked`,
    met: ms <= TARGET_MS && blocked === 0 && reads > 0,
  };
}

/** Enrols every player in a new phase, and then rolls every one of them back from the treatment. */
export async function benchRollout(bench: Bench): Promise<Line[]> {
  const context = await openContext(readSettings(bench.environment), "silent");
  const take = (step: Step): Promise<{ players: number }> =>
    takeStep(context, PM, { ...step, reason: "Benchmark", gateReason: "Benchmark", key: randomUUID() });
  try {
    await prepareDatabase(context);
    await take({ kind: "conclude", phase: PHASE - 1, basedOn: 0, cohort: null });
    const arms = equalArms([CONTROL_COHORT, "bayesian_phase3"]);
    await take({
      kind: "create",
      phase: PHASE,
      hypothesis: "Benchmark",
      arms,
      percentage: 100,
      eligibility: EVERYONE,
      autoRollback: false,
    });
    // As in the pages, where a preview comes first and the gate's summaries are in memory.
    await previewStep(context, { kind: "start", phase: PHASE, basedOn: 1 });
    const enrol = await timeStep(bench, "Enrol", () => take({ kind: "start", phase: PHASE, basedOn: 1 }));
    await take({ kind: "conclude", phase: PHASE, basedOn: 2, cohort: "bayesian_phase3" });
    return [
      enrol,
      await timeStep(bench, "Roll back", () => take({ kind: "roll_back", phase: PHASE, basedOn: 3 })),
    ];
  } finally {
    await context.close();
  }
}
