import { expect, test } from "vitest";
import { webhookInput } from "@/lib/alerts/webhook";
import { alertsReport } from "@/server/alerts/report";
import { sendTestMessage, setWebhook } from "@/server/alerts/webhook";
import { insertStates, playerId } from "@/testing/game-rows";
import { PM } from "@/testing/gate-games";
import { describeOnServer } from "@/testing/test-game";
import { watchedGame } from "@/testing/watched-game";

const LINK = "\n<https://board.example.com/players?minBytes=10241|Open in Shadowboard>";
const FIRING = `Warning: A state above 10 KB. The largest state is 20.0 KB.${LINK}`;
const RECOVERY = `Recovered: A state above 10 KB. The largest state is 0.0 KB.${LINK}`;

async function troubledGame() {
  const game = await watchedGame();
  await insertStates(game, [{ user_id: playerId(1), state_json: { diary: "x".repeat(20 * 1024) } }]);
  return {
    ...game,
    mend: () => game.query("update bayesian_states set state_json = '{}'"),
    texts: () => game.receiver.taken.map(({ text }) => text),
  };
}

describeOnServer("alert delivery", () => {
  test("one message on firing and one on recovery, through two instances and a restart", async () => {
    const game = await troubledGame();
    await game.turn({ instances: [game.context, await game.newInstance()] });
    const instances = [await game.newInstance(), await game.newInstance()];
    await game.turn({ instances });
    expect(game.texts()).toEqual([FIRING]);
    await game.mend();
    await game.turn({ instances });
    await game.turn({ instances });
    expect(game.texts()).toEqual([FIRING, RECOVERY]);
    expect((await alertsReport(game.context)).total).toBe(1);
  });

  test("a receiver that is down gets both later, in order, with a pause between attempts", async () => {
    const { receiver, turn, mend, texts, context } = await troubledGame();
    for (const answer of [503, "drop", 307] as const) {
      receiver.answer = answer;
      await turn();
      await mend();
      await turn({ wait: 1_000 });
    }
    expect(receiver.requests).toBe(3);
    expect((await alertsReport(context)).history[0]?.deliveries).toMatchObject([
      { event: "firing", state: "pending", attempts: 3, failure: "The receiver answered with status 307." },
      { event: "recovery", state: "pending", attempts: 0 },
    ]);
    receiver.answer = 200;
    await turn();
    expect(texts()).toEqual([FIRING, RECOVERY]);
  });

  test("a message that is refused for a day is given up, and blocks no other", async () => {
    const { receiver, turn, mend, texts, query } = await troubledGame();
    receiver.answer = 400;
    await turn();
    await query("update shadowboard.alert_messages set attempts = 289");
    await turn();
    receiver.answer = 200;
    await mend();
    await turn();
    expect(texts()).toEqual([RECOVERY]);
  });

  test("a new webhook hears what is already firing, and its path stays out of the audit", async () => {
    const { context, receiver, turn, texts, query } = await troubledGame();
    await setWebhook(context, PM, null);
    await turn();
    await expect(sendTestMessage(context)).rejects.toThrow("No webhook is set.");
    await setWebhook(context, PM, receiver.url);
    await turn();
    expect(texts()).toEqual([FIRING]);
    const audit = JSON.stringify(await query("select * from shadowboard.audit_entries"));
    expect(audit).toContain(new URL(receiver.url).host);
    expect(audit).not.toContain("secret-path");
  });
});

test.each(["", "hooks.example.com/x", "ftp://example.com", "https://me:pw@example.com"])(
  "%j is no webhook",
  (url) => {
    expect(webhookInput.safeParse({ url }).error?.issues.map(({ path }) => path)).toEqual([["url"]]);
  },
);
