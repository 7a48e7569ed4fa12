import { expect, test } from "vitest";
import { enterCriterion } from "@/server/gates/enter-criterion";
import { gateReport } from "@/server/gates/report";
import { rolloutResults } from "@/server/rollouts/results";
import { syncSummaries } from "@/server/summaries/sync";
import { CONTROL, entry, PM, playPhase } from "@/testing/gate-games";
import { describeOnServer, testGame } from "@/testing/test-game";

const BETTER = { messages: 7, returns: 0.9, skipGap: 30, crises: 0.1 };
const WORSE = { messages: 3, returns: 0.1, skipGap: 2, crises: 0.4 };
const ON_THE_LIMITS = { messages: 4.75, returns: 0.48, skipGap: 10, crises: 0.15 };

describeOnServer("gates 2 to 4", () => {
  test("each measured criterion can pass, fail and be undecided", async () => {
    const game = await testGame();
    const arms = {
      control: CONTROL,
      pass: BETTER,
      fail: WORSE,
      undecided: ON_THE_LIMITS,
      calm: { ...CONTROL, crises: 0.01 },
    };
    await playPhase(game, 4, Date.now(), arms);
    await syncSummaries(game.context);

    for (const cohort of ["pass", "fail", "undecided"]) {
      const { criteria } = await gateReport(game.context, 4, { cohort });
      const measured = criteria.filter(({ kind }) => kind === "measured");
      expect(measured.map(({ id, verdict, needed }) => [id, verdict, needed !== null])).toEqual(
        ["messages_per_session", "retention_d7", "skip_spread", "crisis_share"].map((id) => [
          id,
          cohort,
          cohort === "undecided",
        ]),
      );
    }
    const { criteria, verdict } = await gateReport(game.context, 4, {});
    const find = (id: string, cohort: string) =>
      criteria.find((row) => row.id === id && row.cohort === cohort);
    expect(verdict).toBe("fail");
    expect(find("crisis_share", "calm")).toMatchObject({ value: expect.closeTo(0.01, 2), verdict: "fail" });
    expect(find("retention_d7", "pass")?.value).toBeCloseTo(0.4, 10);
    const results = await rolloutResults(game.context, 4);
    expect(find("retention_d7", "fail")?.interval).toEqual(results?.outcomes.retention_d7.fail?.interval);
  });

  test("a gate judges its own phase, and passes once people have answered", async () => {
    const game = await testGame();
    await playPhase(game, 2, Date.now(), { control: CONTROL, bayesian_phase2: BETTER });
    await syncSummaries(game.context);
    await enterCriterion(game.context, PM, entry("feels_natural", 1));
    const withShare = async (value: number, basedOn: number | null = null) => {
      await enterCriterion(game.context, PM, { ...entry("keep_chatting", value), basedOn });
      return (await gateReport(game.context, 2, { range: "24h", chapter: 5 })).verdict;
    };
    expect([await withShare(0.7), await withShare(0.701, 0.7)]).toEqual(["fail", "pass"]);

    const third = await gateReport(game.context, 3, {});
    expect(third).toMatchObject({
      verdict: "undecided",
      coverage: null,
      duration: { days: 0, required: 42 },
    });
    expect(third.criteria.slice(0, 2).map(({ id }) => id)).toEqual(["messages_per_session", "crisis_share"]);
  });

  test("surprises from before a rollout do not fail it", async () => {
    const game = await testGame();
    await playPhase(game, 3, Date.now(), { control: CONTROL, bayesian_phase3: WORSE });
    await game.query("update bayesian_ab_assignments set assigned_at = now()");
    await syncSummaries(game.context);
    const { verdict, criteria } = await gateReport(game.context, 3, {});
    expect(verdict).toBe("undecided");
    expect(criteria[1]).toMatchObject({ id: "crisis_share", value: null });
  });

  test("a sample-ratio alarm withholds every measured verdict", async () => {
    const game = await testGame();
    await playPhase(game, 3, Date.now(), { control: CONTROL, bayesian_phase3: { ...WORSE, players: 100 } });
    await syncSummaries(game.context);
    const { verdict, criteria } = await gateReport(game.context, 3, {});
    expect(verdict).toBe("undecided");
    for (const { needed } of criteria.slice(0, 2)) expect(needed).toMatch(/sizes do not fit their weights/);
  });
});
