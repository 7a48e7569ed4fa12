import { rollup } from "d3-array";
import { randomLcg } from "d3-random";
import { expect, test } from "vitest";
import { recordGameChanges } from "@/db/assignments/record-game-changes";
import { FieldError } from "@/lib/action-result";
import { UserError } from "@/lib/errors";
import { allows } from "@/lib/rollouts/lifecycle/steps";
import { enrolNewcomers } from "@/server/rollouts/enrol-newcomers";
import { readRollouts } from "@/server/rollouts/find";
import { rolloutsReport } from "@/server/rollouts/report";
import { playerId } from "@/testing/game-rows";
import { addPlayers, arms, assignmentRows, playerIds, steering } from "@/testing/rollout-game";
import { describeOnServer, testGame } from "@/testing/test-game";

/** Past the gates, which would only slow the test. */
const PHASES = [6, 7, 8];
const KINDS =
  "start start start ramp ramp pause resume release release reweight conclude conclude roll_back move discard";
const name = ({ phase, attempt }) => `${phase}.${attempt}`;
const tally = (items) => Object.fromEntries(rollup(items, (same) => same.length, String));

function unlessRefused(error) {
  if (!(error instanceof UserError || error instanceof FieldError)) throw error;
}

/** The model knows only what a person would: the steps taken, their previews, and the game's table. */
async function modelOf(seed: number) {
  const random = randomLcg(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const game = await testGame();
  let [players, table] = [40, new Map()];
  await addPlayers(game, playerIds(1, players));
  const started = new Map<number, number>();
  const home = new Map<string, string>();
  const [announced, released, rolledBack, fromGame] = [new Set(), new Set(), new Set(), new Set()];
  const present = (phase) => name({ phase, attempt: started.get(phase) });

  /** The rows that have changed since the last look, with the attempt that each player was in. */
  async function changes() {
    const before = table;
    table = new Map((await assignmentRows(game)).map((row) => [row.user_id, row]));
    return [...table.values()]
      .filter((row) => JSON.stringify(row) !== JSON.stringify(before.get(row.user_id)))
      .map((row) => ({ id: row.user_id, ...row, from: home.get(row.user_id), to: present(row.phase) }));
  }

  function settle(moved) {
    for (const { id, to } of moved) home.set(id, to);
  }

  function expectAnnounced({ id, from, to, phase }) {
    if (!from) return;
    if (!fromGame.has(id)) expect(announced).toContain(`${from}>${to}`);
    if (rolledBack.has(from) && !from.startsWith(`${phase}.`)) expect(released).toContain(`${from}>${phase}`);
  }

  async function gameWrites() {
    await addPlayers(game, playerIds(players + 1, players + 3));
    players += 3;
    const state = JSON.stringify({ meta: { chapter: pick([1, 2]) } });
    const some = Array.from({ length: 8 }, () => playerId(1 + Math.floor(random() * players)));
    await game.query("update bayesian_states set state_json = $1 where user_id = any($2)", [state, some]);
    if (started.size > 0 && random() < 0.5) {
      await game.query(
        `insert into bayesian_ab_assignments (user_id, cohort, phase) values ($1, 'treatment', $2)
         on conflict (user_id) do update set cohort = 'treatment', phase = $2, assigned_at = now()`,
        [some[0], pick([...started.keys()])],
      );
      fromGame.add(some[0]);
      settle(await changes());
      await game.context.db.write("test", recordGameChanges);
    }
    await enrolNewcomers(game.context);
    const moved = await changes();
    moved.forEach(expectAnnounced);
    settle(moved);
  }

  async function previewAny() {
    const phase = pick(PHASES);
    const own = (await readRollouts(game.context)).attempts.filter((rollout) => rollout.phase === phase);
    const fitting = KINDS.split(" ").filter((kind) => own.slice(-2).some((rollout) => allows(rollout, kind)));
    const kind = pick(own.at(-1)?.endedAt === null ? fitting : [...fitting, "create", "create", "create"]);
    const fields = {
      basedOn: own.at(-1)?.version,
      percentage: String(pick([30, 50, 80, 100])),
      eligibility: { chapters: pick([[], [], [1]]), activeWithinDays: null, newPlayersOnly: false },
      arms: arms(
        pick([
          { control: 50, treatment: 50 },
          { control: 20, treatment: 80 },
        ]),
      ),
      since: null,
      cohort: pick(kind === "conclude" ? [null, "control", "treatment"] : ["control", "treatment"]),
      players: playerId(1 + Math.floor(random() * players)),
    };
    const preview = await steering(game.context, phase).preview(kind, fields).catch(unlessRefused);
    expect(await changes()).toEqual([]);
    return preview && { phase, kind, fields, preview, attempt: own.at(-1)?.attempt };
  }

  async function commit({ phase, kind, fields, preview, attempt }, isFresh: boolean) {
    const taking = steering(game.context, phase).take(kind, { ...fields, basis: preview.basis });
    const applied = await (isFresh ? taking : taking.catch(unlessRefused));
    if (!applied) return expect(await changes()).toEqual([]);

    await game.query("update shadowboard.rollouts set salt = concat($1::text, phase, attempt)", [seed]);
    if (kind === "start") started.set(phase, attempt);
    for (const { from, to } of preview.handOvers) announced.add(`${name(from)}>${name(to)}`);
    for (const from of rolledBack) {
      if (kind === "create") released.delete(`${from}>${phase}`);
      if (kind === "release") released.add(`${from}>${phase}`);
    }

    const moved = await changes();
    expect(applied.players).toBe(moved.length);
    if (isFresh)
      expect(tally(moved.map((row) => [row.phase, row.cohort]))).toEqual(
        Object.fromEntries(preview.cohorts.map((to) => [[to.phase, to.cohort], to.players])),
      );
    else if (kind !== "move") expect(moved.length).toBeLessThanOrEqual(preview.players);

    if (kind === "roll_back") {
      const inPhase = [...table.values()].filter((row) => row.phase === phase);
      expect(inPhase.filter(({ cohort }) => cohort !== "control")).toEqual([]);
      for (const { user_id } of inPhase) rolledBack.add(home.get(user_id));
      rolledBack.add(present(phase));
    } else if (kind === "move") settle(moved);
    else {
      if (kind === "conclude") expect(moved.filter(({ from }) => from !== present(phase))).toEqual([]);
      const enrolled = moved.filter(({ from, to }) => from !== to);
      enrolled.forEach(expectAnnounced);
      settle(enrolled);
    }
    await enrolNewcomers(game.context);
    expect(await changes(), `nothing follows from ${kind}`).toEqual([]);
  }

  async function expectSizes() {
    const sizes = (await rolloutsReport(game.context)).present;
    expect(Object.fromEntries(sizes.map((size) => [[name(size), size.cohort], size.players]))).toEqual(
      tally([...table.values()].map((row) => [home.get(row.user_id), row.cohort])),
    );
  }
  return { random, gameWrites, previewAny, commit, expectSizes, announced, rolledBack };
}

describeOnServer("random steps over several phases and attempts, while the game writes", () => {
  test.each([1, 2, 3])("never move a player whom no preview named (seed %d)", async (seed) => {
    const model = await modelOf(seed);
    for (let turn = 0; turn < 50; turn++) {
      const step = await model.previewAny();
      const rival = model.random() < 0.25 && (await model.previewAny());
      if (rival) await model.commit(rival, true);
      if (step) await model.commit(step, !rival);
      if (model.random() < 0.4) await model.gameWrites();
    }
    await model.expectSizes();
    expect(Math.min(model.announced.size, model.rolledBack.size)).toBeGreaterThan(0);
  });
});
