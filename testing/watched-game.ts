import { onTestFinished } from "vitest";
import { MINUTE_MS } from "@/lib/time/units";
import { alertsJob } from "@/server/alerts/job";
import { firingAlerts } from "@/server/alerts/report";
import { setWebhook } from "@/server/alerts/webhook";
import { syncSummaries } from "@/server/summaries/sync";
import { PM } from "./gate-games";
import { testContext, testGame } from "./test-game";
import { startReceiver } from "./webhook-receiver";

/** A game with a webhook and a clock that the test moves. */
export async function watchedGame(start = Date.now()) {
  const clock = { now: start };
  const [game, receiver] = [await testGame(), await startReceiver()];
  onTestFinished(receiver.close);
  const newInstance = async () => {
    const context = await testContext({
      DATABASE_URL: game.url,
      SHADOWBOARD_PUBLIC_URL: "https://board.example.com",
    });
    return Object.assign(context, { now: () => clock.now });
  };
  const context = await newInstance();
  await setWebhook(context, PM, receiver.url);

  /** Lets time pass, runs the alert job on each instance at once, and lists what is firing. */
  async function turn({ wait = MINUTE_MS, sync = true, instances = [context] } = {}) {
    clock.now += wait;
    if (sync) await syncSummaries(context);
    await Promise.all(instances.map((instance) => alertsJob.run(instance, new AbortController().signal)));
    return (await firingAlerts(context)).map(({ condition }) => condition);
  }
  return { ...game, context, receiver, clock, newInstance, turn };
}
