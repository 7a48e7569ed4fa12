import { sql } from "drizzle-orm";
import fc from "fast-check";
import { expect, test } from "vitest";
import { DIMENSION_NAMES } from "@/lib/query/dimensions";
import { WHOLE_LOG } from "@/lib/query/view";
import { DAY_MS } from "@/lib/time/units";
import { currentCopy } from "@/server/copy/current";
import { syncSummaries } from "@/server/summaries/sync";
import { DIRECT, untidyCopy } from "@/testing/direct-dimensions";
import { daysAgo, insertAssignments, insertLog, playerId } from "@/testing/game-rows";
import { describeOnServer, testGame } from "@/testing/test-game";
import { answerOf, ask, countMessages, messagesOf } from "./ask";
import { ROLLUPS } from "./rollups";

describeOnServer("a question", () => {
  test("splits and filters by every dimension as Postgres does", async () => {
    const { game, copy } = await untidyCopy();
    for (const dimension of DIMENSION_NAMES) {
      const direct = await game.query(`
        select value, count(*)::int as messages
        from (select (${DIRECT[dimension]})::text as value from bayesian_shadow_log
              left join bayesian_states state using (user_id) left join bayesian_ab_assignments using (user_id)) log
        group by value order by value`);
      const found = await ask(copy, { view: WHOLE_LOG, by: [dimension], aggregates: ["messages"] });
      expect(Object.fromEntries(found.map((row) => [row[dimension], row.messages])), dimension).toEqual(
        Object.fromEntries(direct.map(Object.values)),
      );

      const [first, second, ...others] = direct;
      const values = [first.value, second.value];
      const count = (negated) =>
        countMessages(copy, { view: { ...WHOLE_LOG, conditions: [{ dimension, values, negated }] } });
      expect([await count(false), await count(true)], dimension).toEqual([
        first.messages + second.messages,
        others.reduce((total, { messages }) => total + messages, 0),
      ]);
    }
  });

  test("has the same answer from any rollup as from the messages, and lists what it counts", async () => {
    const { copy } = await untidyCopy();
    const conditions = fc.subarray(
      [
        { dimension: "chapter", values: ["2", "0"], negated: true },
        { dimension: "cohort", values: ["control", "unassigned"], negated: false },
        { dimension: "experience", values: ["1-10"], negated: true },
        { dimension: "weekday", values: ["sunday"], negated: true },
        { dimension: "mood", values: ["content", "playful"], negated: false },
        { dimension: "hour", values: ["3"], negated: true },
      ],
      { maxLength: 2 },
    );
    const moment = fc.noBias(fc.integer({ min: Date.now() - 95 * DAY_MS, max: Date.now() + DAY_MS }));
    const question = fc.constantFrom(...ROLLUPS).chain((rollup) =>
      fc.record({
        by: fc.subarray([...rollup.by, "mood"], { maxLength: 3 }),
        aggregates: fc.subarray(rollup.aggregates, {
          minLength: 1,
          maxLength: Math.min(6, rollup.aggregates.length),
        }),
        view: fc.record({
          conditions,
          span: fc
            .tuple(moment, moment)
            .map((ends) => ({ start: Math.min(...ends), end: Math.max(...ends) })),
        }),
      }),
    );
    await fc.assert(
      fc.asyncProperty(question, async (asked) => {
        const answer = (rollups) => copy.rows(sql`from ${answerOf(copy, asked, rollups)} order by all`);
        expect(await answer(ROLLUPS)).toEqual(await answer([]));
        expect(await copy.rows(sql`select id from ${messagesOf(asked)}`)).toHaveLength(
          await countMessages(copy, asked),
        );
      }),
      { numRuns: 80 },
    );
  });

  test("takes a user's text as a value, whatever it holds", async () => {
    const game = await testGame();
    const names = ["it's", '"; drop table x; --', "$1", "?", "a\nb,\\", "", "NULL", "ünï 💬"];
    await insertAssignments(
      game,
      names.map((cohort, n) => ({ user_id: playerId(n), cohort, assigned_at: daysAgo(9) })),
    );
    await insertLog(
      game,
      names.map((_, n) => ({ user_id: playerId(n), timestamp: daysAgo(3) })),
    );
    await syncSummaries(game.context);
    const copy = await currentCopy(game.context);
    for (const cohort of names) {
      const view = { ...WHOLE_LOG, conditions: [{ dimension: "cohort", values: [cohort], negated: false }] };
      expect(await ask(copy, { view, by: ["cohort"], aggregates: ["messages"] })).toEqual([
        { cohort, messages: 1 },
      ]);
    }
  });
});
