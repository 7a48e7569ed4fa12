import { expect, onTestFinished, test } from "vitest";
import { webhookInput } from "@/lib/alerts/webhook";
import { DEFAULT_LIMITS } from "@/lib/gates/limits";
import { alertsReport } from "@/server/alerts/report";
import { sendTestMessage, setWebhook } from "@/server/alerts/webhook";
import { reviseLimits } from "@/server/gates/revise-limits";
import { insertLog, insertStates, playerId } from "@/testing/game-rows";
import { PM, scoredRows, signature } from "@/testing/gate-games";
import { describeOnServer } from "@/testing/test-game";
import { watchedGame } from "@/testing/watched-game";
import { SLACK_BODIES, startReceiver } from "@/testing/webhook-receiver";

const LINK = "\n<https://board.example.com/players?minBytes=10241|Open in Shadowboard>";
const FIRING = `Warning: A state above 10 KB. The largest state is 20.0 KB.${LINK}`;
const RECOVERY = `Recovered: A state above 10 KB. The largest state is 0.0 KB.${LINK}`;
const MISSED = `Missed alert: A state above 10 KB. The largest state is 20.0 KB. It has ended since. The largest state is 0.0 KB.${LINK}`;

async function anotherReceiver() {
  const receiver = await startReceiver();
  onTestFinished(receiver.close);
  return receiver;
}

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

  test("a message that fails for a day is given up, and blocks no other", async () => {
    const { receiver, turn, mend, texts, query } = await troubledGame();
    receiver.answer = 500;
    await turn();
    await query("update shadowboard.alert_messages set attempts = 289");
    await turn();
    receiver.answer = 200;
    await mend();
    await turn();
    expect(texts()).toEqual([MISSED]);
  });

  test.each([400, 403, 404, 410])(
    "a refusal with %i is final, names its cause and holds up nothing",
    async (status) => {
      const game = await troubledGame();
      const { receiver, turn, texts, context } = game;
      await insertLog(game, scoredRows([game.clock.now], { players: 300, latency: 99 }));
      receiver.answer = status;
      await turn();
      expect(receiver.requests).toBe(2);
      await turn();
      expect(receiver.requests).toBe(2);
      const failure = `The receiver answered with status ${status} (${SLACK_BODIES[status]}).`;
      expect((await alertsReport(context)).history[0]?.deliveries).toMatchObject([
        { state: "abandoned", failure },
      ]);
      await expect(sendTestMessage(context)).rejects.toThrow(failure);

      receiver.answer = 200;
      await sendTestMessage(context);
      await turn();
      expect(texts()).toEqual([
        expect.stringMatching(/^Test/),
        expect.stringMatching(/^Warning: p99/),
        FIRING,
      ]);
    },
  );

  test("a rate limit is waited out for as long as it asks", async () => {
    const { receiver, turn, texts } = await troubledGame();
    Object.assign(receiver, { answer: 429, retryAfter: 120 });
    await turn();
    receiver.answer = 200;
    await turn({ wait: 119_000 });
    expect(receiver.requests).toBe(1);
    await turn({ wait: 1_000 });
    expect(texts()).toEqual([FIRING]);
  });

  test.each(["replaced", "added again", "replaced during a request"])(
    "a webhook that is %s hears what fires, then its recovery",
    async (how) => {
      const { context, receiver, turn, mend } = await troubledGame();
      const next = await anotherReceiver();
      if (how === "replaced during a request") receiver.meanwhile = () => setWebhook(context, PM, next.url);
      await turn();
      if (how === "added again") await setWebhook(context, PM, null);
      await setWebhook(context, PM, next.url);
      await turn();
      await mend();
      await turn();
      expect(next.taken.map(({ text }) => text)).toEqual([FIRING, RECOVERY]);
      expect(receiver.taken).toHaveLength(1);
    },
  );

  test("a recovery that the old webhook was owed reaches the new one as a whole story", async () => {
    const { context, receiver, turn, mend } = await troubledGame();
    await turn();
    receiver.answer = 500;
    await mend();
    await turn();
    const next = await anotherReceiver();
    await setWebhook(context, PM, next.url);
    await turn();
    expect(next.taken.map(({ text }) => text)).toEqual([MISSED]);
  });

  test.each([
    [
      { alertStateKb: 50 },
      `Ended after a change of limit: A state above 10 KB. The limit “Alert on a state above” was changed from 10 KB to 50 KB. The largest state is 0.0 KB.${LINK}`,
    ],
    [{ alertMae: 50 }, RECOVERY],
  ])("the end of an alert tells of a change to its own limit only: %j", async (change, words) => {
    const { context, turn, mend, texts } = await troubledGame();
    await turn();
    await reviseLimits(context, PM, { limits: { ...DEFAULT_LIMITS, ...change }, basedOn: 0, ...signature() });
    await mend();
    await turn();
    expect(texts()).toEqual([FIRING, words]);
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
