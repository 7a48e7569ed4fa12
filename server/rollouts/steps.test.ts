import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { DAY_MS } from "@/lib/time/units";
import { listRollouts } from "@/server/rollouts/find";
import { rolloutMarkers } from "@/server/rollouts/markers";
import { rollBackAutomatically } from "@/server/rollouts/own-steps";
import { gameWithRole } from "@/testing/database-role";
import {
  addPlayers,
  arms,
  assign,
  assignmentRows,
  cohortCounts,
  definition,
  playerIds,
  steering,
} from "@/testing/rollout-game";
import { describeOnServer, testContext, testGame } from "@/testing/test-game";

async function gameOf(players: number) {
  const game = await testGame();
  await addPlayers(game, playerIds(1, players));
  return { game, ...steering(game.context, 3) };
}

const auditOf = (game) => game.query("select * from shadowboard.audit_entries order by id");

describeOnServer("rollout steps", () => {
  test("a start enrols whom the hash picks in SQL, as many as the preview said", async () => {
    const { game, take, preview } = await gameOf(400);
    await take("create", { percentage: "20", arms: arms({ treatment: 25, control: 75 }) });
    const previewed = await preview("start");
    expect(await assignmentRows(game)).toEqual([]);
    expect((await take("start")).players).toBe(previewed.players);

    const u = (purpose: string) =>
      `('x' || encode(substr(sha256(convert_to(salt || ':${purpose}:' || user_id, 'UTF8')), 1, 4), 'hex'))::bit(32)::int8 / 2 ^ 32`;
    const expected = await game.query(`
      select user_id, case when ${u("arm")} < 0.75 then 'control' else 'treatment' end as cohort, 3 as phase
      from bayesian_states, shadowboard.rollouts where ${u("exposure")} < 0.2 order by 1`);
    expect(expected.length).toBeGreaterThan(40);
    expect(await assignmentRows(game)).toMatchObject(expected);
  });

  test("new weights and a ramp from 20% to 100% change no existing cohort or assigned_at", async () => {
    const { game, take, launch, report } = await gameOf(2_000);
    await launch({ percentage: "20", arms: arms({ control: 90, treatment: 10 }) });
    const before = await assignmentRows(game);
    await take("reweight", { arms: arms({ control: 50, treatment: 50 }), since: null });
    expect((await take("ramp", { percentage: "100" })).players).toBe(2_000 - before.length);
    const enrolled = new Set(before.map((row) => row.user_id));
    expect((await assignmentRows(game)).filter((row) => enrolled.has(row.user_id))).toEqual(before);
    expect((await report()).arms[1].expected).toBeCloseTo(
      0.1 * before.length + 0.5 * (2_000 - before.length),
    );
    expect((await rolloutMarkers(game.context)).map(({ label }) => label)).toContain(
      "Phase 3: Ramped to 100%",
    );
  });

  test("a double click applies once, with one audit entry that says who, why, before and after", async () => {
    const { game, take, launch } = await gameOf(100);
    await launch({ percentage: "10" });
    const ramp = { percentage: "50", basedOn: 2, key: randomUUID(), reason: "Looks fine" };
    const [first, second] = await Promise.all([take("ramp", ramp), take("ramp", ramp)]);
    expect(second).toEqual(first);
    expect((await auditOf(game)).slice(2)).toMatchObject([
      {
        actor: "pm@example.com",
        action: "rollout.ramp",
        reason: "Looks fine",
        before: { percentage: 10 },
        after: { percentage: 50, players: first.players },
      },
    ]);
  });

  test("of two PMs at once, the second is told what the first did", async () => {
    const { take, launch } = await gameOf(100);
    await launch({ percentage: "10" });
    const both = await Promise.allSettled(
      [25, 50].map((to) => take("ramp", { percentage: String(to), basedOn: 2, reason: `To ${to}` })),
    );
    const won = both.find(({ status }) => status === "fulfilled").value;
    expect(both.find(({ status }) => status === "rejected").reason.message).toContain(
      `${won.summary}, by pm@example.com`,
    );
  });

  test("a connection lost half way changes nothing, and the retry applies", async () => {
    const { game, take } = await gameOf(100);
    await take("create");
    await game.query(`
      create function die() returns trigger language plpgsql as $$ begin perform pg_terminate_backend(pg_backend_pid()); return new; end $$;
      create trigger die before insert on shadowboard.audit_entries for each row execute function die()`);
    const key = randomUUID();
    await expect(take("start", { key })).rejects.toThrow("connection to the database was lost");
    expect(
      await game.query(
        "select from bayesian_ab_assignments union all select from shadowboard.assignment_history",
      ),
    ).toEqual([]);
    await game.query("drop function die cascade");
    expect((await take("start", { key })).players).toBe(100);
  });

  test("going past a gate that has not passed takes a reason of its own, and slowing down does not", async () => {
    const { game, take, preview } = await gameOf(10);
    await take("create", { percentage: "50" });
    expect((await preview("start")).gate).toMatchObject({ gate: 2, verdict: "undecided" });
    await expect(take("start", { gateReason: " " })).rejects.toMatchObject({ field: "gateReason" });
    await take("start");
    await expect(take("ramp", { percentage: "60", gateReason: undefined })).rejects.toThrow(
      "gate 3 has not passed",
    );
    await take("ramp", { percentage: "40", gateReason: undefined });
    expect((await auditOf(game)).map(({ after }) => after.gate?.reason)).toEqual([
      undefined,
      "A small trial",
      undefined,
    ]);
  });

  test("a step that does not fit the status is refused, and a draft can be edited or discarded", async () => {
    const { game, take } = await gameOf(10);
    await take("create");
    await expect(take("create")).rejects.toMatchObject({ field: "phase" });
    await expect(take("roll_back")).rejects.toThrow("its status is draft");
    await take("edit", definition({ percentage: "5" }));
    expect(await listRollouts(game.context)).toMatchObject([{ percentage: 5 }]);
    await take("discard");
    expect(await listRollouts(game.context)).toEqual([]);
  });

  test("only a rollout that opted in rolls itself back, and only once", async () => {
    const { game, take, launch } = await gameOf(50);
    await launch();
    const cause = { reason: "Critical alert", key: "alert:1" };
    expect(await rollBackAutomatically(game.context, 3, cause)).toBeNull();
    await take("safeguard", { autoRollback: true });
    const treated = (await cohortCounts(game))["3 treatment"];
    expect(await rollBackAutomatically(game.context, 3, cause)).toBe(treated);
    expect(await rollBackAutomatically(game.context, 3, cause)).toBeNull();
    expect(await cohortCounts(game)).toEqual({ "3 control": 50 });
  });

  test("without the right to write, or a policy for it, a roll-back is refused with the cause", async () => {
    const { game, role, roleUrl } = await gameWithRole();
    await assign(game, playerIds(1, 5), "treatment", Date.now() - DAY_MS);
    await game.query(
      `grant select on all tables in schema public to ${role}; create policy reads on bayesian_states for select to ${role} using (true)`,
    );
    const { take, report } = steering(await testContext({ DATABASE_URL: roleUrl }), 2);
    expect((await report()).writeProblem).toContain(`${role} may not write`);
    await expect(take("roll_back")).rejects.toThrow("may not write");

    await game.query(`
      grant insert, update on bayesian_ab_assignments to ${role}; alter table bayesian_ab_assignments enable row level security;
      create policy reads on bayesian_ab_assignments for select to ${role} using (true)`);
    await expect(take("roll_back")).rejects.toThrow("no row-level security policy");
    await game.query(`create policy writes on bayesian_ab_assignments to ${role} using (cohort = 'control')`);
    await expect(take("roll_back")).rejects.toThrow("no row-level security policy");
    await game.query(`alter policy writes on bayesian_ab_assignments using (true);
      create function skip() returns trigger language plpgsql as $$ begin return null; end $$;
      create trigger skip before update on bayesian_ab_assignments for each row execute function skip()`);
    await expect(take("roll_back")).rejects.toThrow("moved only 0 of 5 players");
    await game.query("drop function skip cascade");
    expect((await take("roll_back")).players).toBe(5);
  });
});
