import type { Tx } from "@/db/database";
import { loadClock, saveClock } from "@/db/demo/clock";
import { appendLog, appendSignals } from "@/db/demo/happenings";
import { retirePlayer, savePlayers, type Upcoming, upcomingPlayers } from "@/db/demo/players";
import { createState } from "@/db/states/create-state";
import { arrivals } from "@/lib/demo/arrivals";
import { type DemoClock, lagOf } from "@/lib/demo/clock";
import { dueAt } from "@/lib/demo/due";
import { type Occasion, playMessage, type Turn } from "@/lib/demo/play";
import type { Player } from "@/lib/demo/player";
import { signalsOfGame, signalsOfMessage } from "@/lib/demo/signals";
import { isUserError } from "@/lib/errors";
import { stateFromPriors } from "@/lib/state/priors";
import type { Context } from "@/server/context";
import { CATCH_UP_AFTER, ensureDemo } from "@/server/demo/ensure-demo";
import type { Job } from "@/server/jobs/job";
import { updateState } from "@/server/states/update-state";

const MOST_MESSAGES_A_RUN = 20;

/** The state is gone (404), or damaged or newer (409). */
const UNPLAYABLE = [404, 409];

/** Moves the clock to `now`, lets newcomers in, and returns who writes next. */
async function tick(tx: Tx, { launchedAt, playedUntil }: DemoClock, now: number): Promise<Upcoming[]> {
  const span = { start: playedUntil, end: now - launchedAt };
  const newcomers = arrivals(span);
  await savePlayers(tx, newcomers);
  await appendSignals(tx, signalsOfGame(span, launchedAt));
  for (const { userId } of newcomers) await createState(tx, userId, stateFromPriors(1, now));
  await saveClock(tx, { launchedAt, playedUntil: now - launchedAt });
  return upcomingPlayers(tx, MOST_MESSAGES_A_RUN);
}

async function playLive(context: Context, player: Player, occasion: Occasion): Promise<void> {
  let turn: Turn;
  try {
    await updateState(context, player.userId, {
      change: (state) => {
        turn = playMessage(player, state, occasion);
        return turn.state;
      },
      alongside: async (tx) => {
        await appendLog(tx, [turn.entry]);
        await appendSignals(tx, signalsOfMessage(turn.entry, occasion.cohort));
        await savePlayers(tx, [turn.player]);
      },
    });
  } catch (error) {
    if (!isUserError(error) || !UNPLAYABLE.includes(error.status)) throw error;
    await context.db.write("retire a demo player", (tx) => retirePlayer(tx, player.userId));
  }
}

/** Needs no lock: only one process can open the embedded database. */
async function keepPlaying(context: Context): Promise<void> {
  if (context.db.kind !== "embedded") return;
  const clock = await context.db.read("demo clock", loadClock);
  const now = context.now();
  if (!clock || lagOf(clock, now) < 0) return;
  if (lagOf(clock, now) > CATCH_UP_AFTER) return ensureDemo(context, () => {});

  const { launchedAt } = clock;
  const queue = await context.db.write("demo tick", (tx) => tick(tx, clock, now));
  for (const [place, { player, cohort }] of queue.entries()) {
    const at = dueAt(player.nextAt, place, now - launchedAt);
    if (at !== null) await playLive(context, player, { launchedAt, at, cohort });
  }
}

export const demoJob: Job = { name: "demo", restMs: 2_000, run: keepPlaying };
