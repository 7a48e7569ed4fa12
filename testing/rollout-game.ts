import { randomUUID } from "node:crypto";
import { confirmedStepSchema, stepSchema } from "@/lib/rollouts/lifecycle/inputs";
import { MINUTE_MS } from "@/lib/time/units";
import type { Context } from "@/server/context";
import { listRollouts } from "@/server/rollouts/find";
import { rolloutReport } from "@/server/rollouts/report";
import { previewStep, takeStep } from "@/server/rollouts/steps";
import { syncSummaries } from "@/server/summaries/sync";
import type { GameDatabase } from "./game-database";
import { insertAssignments, insertLog, insertStates, playerId } from "./game-rows";
import { PM } from "./gate-games";

type Fields = Record<string, unknown>;

/** The ids of players `first` to `last`. */
export const playerIds = (first: number, last: number) =>
  Array.from({ length: last - first + 1 }, (_, index) => playerId(first + index));

export const addPlayers = (game: GameDatabase, ids: string[], state: Fields = {}) =>
  insertStates(
    game,
    ids.map((user_id) => ({ user_id, ...state })),
  );

export const assign = (game: GameDatabase, ids: string[], cohort: string, at: number, phase = 2) =>
  insertAssignments(
    game,
    ids.map((user_id) => ({ user_id, cohort, phase, assigned_at: new Date(at) })),
  );

/** A session for each player, with a message a minute from `at`. */
export const play = (
  game: GameDatabase,
  ids: string[],
  at: number,
  length = (_index: number) => 1,
  row: Fields = {},
) =>
  insertLog(
    game,
    ids.flatMap((user_id, index) =>
      Array.from({ length: length(index) }, (_, minute) => ({
        user_id,
        timestamp: new Date(at + minute * MINUTE_MS),
        ...row,
      })),
    ),
  );

export const arms = (weights: Record<string, number>) =>
  Object.entries(weights).map(([cohort, weight]) => ({ cohort, weight: String(weight) }));

export const definition = (fields: Fields = {}) => ({
  hypothesis: "Moods lengthen sessions",
  arms: arms({ control: 50, treatment: 50 }),
  percentage: "100",
  eligibility: { chapters: [], activeWithinDays: null, newPlayersOnly: false },
  autoRollback: false,
  ...fields,
});

/** A PM's hands on one phase. Input is as a form sends it, and rests on the latest version unless told. */
export function steering(context: Context, phase: number) {
  async function input(kind: string, fields: Fields) {
    if (kind === "create") return { kind, phase: String(phase), ...definition(fields) };
    const basedOn = (await listRollouts(context)).find((rollout) => rollout.phase === phase)?.version ?? 0;
    return { kind, phase, basedOn, ...fields };
  }
  async function take(kind: string, fields: Fields = {}) {
    const signed = {
      reason: "As agreed",
      gateReason: "A small trial",
      key: randomUUID(),
      ...(await input(kind, fields)),
    };
    return takeStep(context, PM, confirmedStepSchema.parse(signed));
  }
  return {
    take,
    preview: async (kind: string, fields: Fields = {}) =>
      previewStep(context, stepSchema.parse(await input(kind, fields))),
    launch: (fields: Fields = {}) => take("create", fields).then(() => take("start")),
    report: (attempt?: string) =>
      syncSummaries(context).then(() => rolloutReport(context, String(phase), { attempt })),
  };
}

export const assignmentRows = (game: GameDatabase) =>
  game.query("select user_id, cohort, phase, assigned_at from bayesian_ab_assignments order by user_id");

export async function cohortCounts(game: GameDatabase) {
  const found = await game.query(
    "select phase || ' ' || cohort as name, count(*)::int from bayesian_ab_assignments group by 1",
  );
  return Object.fromEntries(found.map(({ name, count }) => [name, count]));
}
