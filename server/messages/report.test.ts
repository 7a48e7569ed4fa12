import fc from "fast-check";
import { expect, test } from "vitest";
import { isUserError } from "@/lib/errors";
import { bucketMessagesHref, messagesHref } from "@/lib/messages/selection";
import { agreementReport } from "@/server/agreement/report";
import { latencyReport } from "@/server/latency/report";
import { messagesReport } from "@/server/messages/report";
import { syncSummaries } from "@/server/summaries/sync";
import { fillGameDatabase } from "@/testing/game-database";
import { describeOnServer, testGame, withRollups } from "@/testing/test-game";

async function untidyGame() {
  const game = withRollups(await testGame({ SHADOWBOARD_TIME_ZONE: "Asia/Kolkata" }));
  await fillGameDatabase(game.url, { players: 60, rows: 2_500, seed: 0.4 });
  await game.query(`
    update bayesian_shadow_log set "timestamp" = date_trunc('hour', now() - (now() - "timestamp") / 12);
    update bayesian_shadow_log set bay_trust = 'NaN', bayesian_latency_ms = 'NaN' where id % 31 = 0;
    update bayesian_shadow_log set det_trust = null, chapter = null, total_messages = 0 where id % 37 = 0;
    update bayesian_shadow_log set det_trust = -1, bayesian_latency_ms = null where id % 41 = 0;
    update bayesian_shadow_log set det_trust = 0, bay_trust = 100, chapter = 7, total_messages = null where id % 43 = 0;
    update bayesian_ab_assignments set assigned_at = now() - interval '4 days'`);
  // A range must not move on between a mark and its list.
  const now = Date.now();
  game.context.now = () => now;
  await syncSummaries(game.context);
  return game;
}

async function listEveryPage(context, href: string) {
  const query = Object.fromEntries(new URL(href, "http://localhost").searchParams);
  let page = await messagesReport(context, query);
  const ids = page.messages.map(({ id }) => id);
  while (page.next) {
    page = await messagesReport(context, { ...query, after: page.next });
    ids.push(...page.messages.map(({ id }) => id));
  }
  return { href, total: page.total, listed: ids.length, distinct: new Set(ids).size };
}

/** The first, the last and some between. */
function spread(items) {
  return items.filter((_, index) => index % Math.ceil(items.length / 6) === 0 || index === items.length - 1);
}

describeOnServer("messages", () => {
  test.each([
    { range: "7d", metric: "trust" },
    { range: "24h", cohort: "control" },
    { range: "7d", chapter: 2 },
  ] as const)("every kind of mark lists as many messages as it counted: %o", async (filters) => {
    const { context } = await untidyGame();
    const [agreement, latency] = [
      await agreementReport(context, filters),
      await latencyReport(context, filters),
    ];
    const figures = agreement.metrics[agreement.metric];
    const link = (selection, narrowed = {}) => messagesHref({ ...filters, ...narrowed }, selection);
    const marks = [
      [link({ show: "all" }), agreement.messages],
      [link({ show: "excluded" }), figures.excluded],
      [link({ show: "within", points: 5 }), Math.round(figures.within5 * figures.pairs)],
      [link({ show: "beyond", points: 10 }), Math.round((1 - figures.within10) * figures.pairs)],
      [link({ show: "latency", least: 15 }), latency.budgets.shadow.over],
      ...Object.entries(figures.exclusions).map(([cause, count]) => [
        link({ show: "excluded", cause }),
        count,
      ]),
      ...Object.entries(latency.exclusions).map(([cause, count]) => [
        link({ show: "excludedLatency", cause }),
        count,
      ]),
      ...spread(agreement.trend).map((point) => [bucketMessagesHref(filters, point, "pairs"), point.pairs]),
      ...spread(latency.trend).map((point) => [bucketMessagesHref(filters, point, "latency"), point.count]),
      ...spread(agreement.density.cells).map(([deterministic, bayesian, pairs]) => [
        link({ show: "scores", deterministic, bayesian }),
        pairs,
      ]),
      ...spread(agreement.blandAltman.cells).map(([mean, difference, pairs]) => [
        link({ show: "difference", mean, difference }),
        pairs,
      ]),
      ...spread(agreement.histogram).map(({ from, pairs }) => [
        link({ show: "difference", difference: from }),
        pairs,
      ]),
      ...spread(latency.histogram).map(({ from, to, count }) => [
        link({ show: "latency", least: from, below: to }),
        count,
      ]),
      ...agreement.byChapter.map(({ chapter, metrics }) => [
        link({ show: "pairs" }, { chapter }),
        metrics[agreement.metric].pairs,
      ]),
      ...agreement.byExperience.map(({ experience, metrics }) => [
        link({ show: "pairs" }, { experience }),
        metrics[agreement.metric].pairs,
      ]),
    ];
    expect(agreement.messages).toBeGreaterThan(50);
    for (const [href, count] of marks) {
      expect(await listEveryPage(context, href)).toEqual({
        href,
        total: count,
        listed: count,
        distinct: count,
      });
    }
  });

  test("any query gets a list or a message that a person can act on", async () => {
    const { context } = await untidyGame();
    const odd = fc.oneof(
      fc.string({ unit: "binary" }),
      fc.integer({ min: -110, max: 110 }).map(String),
      fc.double().map(String),
    );
    const moment = fc.date({ noInvalidDate: true }).map((date) => date.toISOString());
    const query = fc.record(
      {
        show: fc.constantFrom(
          "all",
          "pairs",
          "scores",
          "difference",
          "latency",
          "beyond",
          "repeats",
          "excluded",
          "nonsense",
        ),
        ...Object.fromEntries(
          ["deterministic", "bayesian", "difference", "least", "below", "points", "cohort"].map((name) => [
            name,
            odd,
          ]),
        ),
        from: moment,
        to: fc
          .date({ min: new Date("1960-01-01"), max: new Date("9999-12-31"), noInvalidDate: true })
          .map((date) => date.toISOString().slice(0, 10)),
        after: fc.tuple(moment, fc.bigInt()).map((parts) => parts.join("_")),
      },
      { requiredKeys: [] },
    );
    await fc.assert(
      fc.asyncProperty(query, async (raw) => {
        const outcome = await messagesReport(context, raw).catch((error) => error);
        expect(isUserError(outcome) ? outcome.status : typeof outcome.total).toBeOneOf([400, "number"]);
      }),
      { numRuns: 300 },
    );
  });
});
