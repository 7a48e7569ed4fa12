import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { readPlayerFigures } from "@/db/agreement/players";
import { EVERY_ROW, WHOLE_LOG } from "@/lib/query/view";
import { currentCopy } from "@/server/copy/current";
import { syncSummaries } from "@/server/summaries/sync";
import { fillGameDatabase } from "@/testing/game-database";
import { describeOnServer, testGame, withRollups } from "@/testing/test-game";
import { ask } from "./ask";

const RELEASE = `coalesce((select name from shadowboard.releases
  where at <= "timestamp" and withdrawn_at is null order by at desc limit 1), 'initial')`;

const EXCLUDED = `exists (select from shadowboard.exclusions rule left join shadowboard.excluded_players listed on exclusion_id = rule.id
  where withdrawn_at is null and (listed.user_id = log.user_id or "timestamp" >= starts_at and "timestamp" < ends_at))`;

describeOnServer("releases and exclusions", () => {
  test("reach loaded messages, later ones and the rollups, and leave figures as if the rows were gone", async () => {
    const game = withRollups(await testGame());
    await fillGameDatabase(game.url, { players: 60, rows: 2_000, seed: 0.3 });
    const change = async (statements) => {
      await game.query(`${statements};
        insert into shadowboard.audit_entries (actor, action, subject, reason) values ('Pat', 'test', 'test', '')`);
      await syncSummaries(game.context);
      const copy = await currentCopy(game.context);
      for (const view of [WHOLE_LOG, EVERY_ROW]) {
        const found = await ask(copy, { view, by: ["release"], aggregates: ["messages"] });
        expect(found.toSorted((a, b) => a.release.localeCompare(b.release))).toEqual(
          await game.query(`select ${RELEASE} as release, count(*)::int as messages from bayesian_shadow_log log
            where ${view.withExcluded ? "true" : `not ${EXCLUDED}`} group by 1 order by 1`),
        );
      }
      return copy;
    };
    const figures = async (copy, view) => {
      const { thresholds, ...rest } = await readPlayerFigures(copy, view, "composite");
      return { ...rest, thresholds: thresholds.map((tally) => JSON.stringify(tally)).sort() };
    };

    const whole = await figures(await change("select"), WHOLE_LOG);
    let copy = await change(`
      insert into shadowboard.releases (name, at, description, author)
      values ('v2', now() - interval '1000 hours', '', 'Pat'), ('v3', now() - interval '200 hours', '', 'Pat');
      insert into shadowboard.exclusions (starts_at, ends_at, reason, author, added_at)
      values (now() - interval '900 hours', now() - interval '300 hours', 'Incident', 'Pat', now()),
             (null, null, 'Bots', 'Pat', now()), (now() - interval '99 hours', now(), 'Mistake', 'Pat', now());
      insert into shadowboard.excluded_players (exclusion_id, user_id)
      select 2, user_id from bayesian_shadow_log group by 2 order by count(*) desc limit 3`);
    expect(await figures(copy, EVERY_ROW)).toEqual(whole);
    expect(await copy.rows(sql`select player from players where excluded`)).toHaveLength(3);

    copy = await change(`
      update shadowboard.releases set withdrawn_at = now() where name = 'v2';
      update shadowboard.exclusions set withdrawn_at = now() where reason = 'Mistake';
      update bayesian_shadow_log set bay_trust = 50 where id % 40 = 0`);
    const kept = await figures(copy, WHOLE_LOG);
    expect(kept).not.toEqual(whole);
    copy = await change(`delete from bayesian_shadow_log log where ${EXCLUDED}`);
    expect(await figures(copy, EVERY_ROW)).toEqual(kept);
  });
});
