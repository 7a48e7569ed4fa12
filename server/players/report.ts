import { bisector } from "d3-array";
import { isPlayerExcluded } from "@/db/exclusions/rules";
import { readMoods } from "@/db/journeys/read-journeys";
import { type CohortChangeRow, cohortChanges } from "@/db/players/cohort-changes";
import { lookalikesOf } from "@/db/players/lookalikes";
import { readPlayerLog } from "@/db/players/player-log";
import { type StateRow, stateRows } from "@/db/population/changed-states";
import { UserError } from "@/lib/errors";
import { parseFilters, type RawFilters, refuseOtherDimensions } from "@/lib/filters";
import { UNASSIGNED_COHORT } from "@/lib/game";
import { logIdSchema } from "@/lib/messages/parse-selection";
import { playerAnswer, playerCaveats } from "@/lib/players/answer";
import { bossesOf } from "@/lib/players/bosses";
import { divergenceOf, worstPosition } from "@/lib/players/divergence";
import { indentDocument } from "@/lib/players/indent-document";
import { pageHolding, positionsOnPage } from "@/lib/players/messages";
import { chapterMarkers, pathsOf } from "@/lib/players/paths";
import type { PlayerReport, PlayerState } from "@/lib/players/report";
import { wholeNumber } from "@/lib/players/selection";
import { WHOLE_LOG } from "@/lib/query/view";
import { readState } from "@/lib/state/read-state";
import { toLogId } from "@/lib/summaries/log-row";
import type { TimeMarker } from "@/lib/time/marker";
import type { Context } from "@/server/context";
import { currentCopy } from "@/server/copy/current";
import { LOG_FIELDS, messagesAt, parsePlayerId } from "@/server/players/messages";
import { readStatus } from "@/server/summaries/status";

const anyWhole = wholeNumber(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER).optional();
export const PLAYER_FIELDS = {
  ...LOG_FIELDS,
  message: logIdSchema.transform(toLogId).optional(),
  since: anyWhole,
  until: anyWhole,
};

function stateOf({ json, bytes, version, createdAt, updatedAt }: StateRow): PlayerState {
  return {
    reading: readState(JSON.parse(json ?? "null")),
    document: json && indentDocument(json),
    bytes,
    version,
    createdAt: new Date(createdAt).toJSON(),
    updatedAt: new Date(updatedAt).toJSON(),
  };
}

function cohortMarker({ at, cohort }: CohortChangeRow): TimeMarker {
  return { at, label: `Cohort ${cohort ?? UNASSIGNED_COHORT}`, kind: "event" };
}

export async function playerReport(
  context: Context,
  givenId: unknown,
  query: RawFilters = {},
): Promise<PlayerReport> {
  const id = parsePlayerId(givenId);
  const {
    metric = "composite",
    order = "newest",
    message,
    since,
    until,
    ...asked
  } = parseFilters(query, PLAYER_FIELDS);
  refuseOtherDimensions(asked, [], "A player's report");
  const status = await readStatus(context);
  const copy = await currentCopy(context, status.revision);
  const [history, { stored, changes, excluded }, similar, moods] = await Promise.all([
    readPlayerLog(copy, id, asked.exclusions === "off"),
    context.db.read("player state", async (tx) => ({
      stored: (await stateRows(tx, [id]))[0],
      changes: await cohortChanges(tx, id),
      excluded: await isPlayerExcluded(tx, id),
    })),
    lookalikesOf(copy, id, metric, WHOLE_LOG),
    readMoods(copy, id),
  ]);
  const cohort = changes.at(-1)?.cohort;
  const messages = history.id.length;
  if (!stored && messages === 0 && !cohort)
    throw new UserError(`No player ${id} is in the game's tables.`, 404);

  const [worst, chosen] = [
    worstPosition(history, metric),
    message === undefined ? -1 : history.id.indexOf(message),
  ];
  const page = asked.page ?? (chosen >= 0 && order === "newest" ? pageHolding(history, chosen) : 1);
  const onPage = positionsOnPage(history, metric, order, page);
  const found = await messagesAt(
    context,
    id,
    history,
    [...onPage, worst, chosen].filter((position) => position >= 0),
  );
  const figures = { metric, messages, metrics: divergenceOf(history), bosses: bossesOf(history) };
  const state = stored ? stateOf(stored) : null;
  const paths = pathsOf(history, { since, until });
  const moodBefore = (at: number): string | null => {
    const mood = moods[bisector((each: { at: number }) => each.at).left(moods, at) - 1]?.mood;
    return mood === undefined || mood === "missing" ? null : mood;
  };
  return {
    id,
    answer: playerAnswer(figures),
    caveats: playerCaveats({ state, messages }, found.has(chosen) ? undefined : message),
    url: context.settings.playerUrl?.replaceAll("{player}", id) ?? null,
    excluded,
    exclusions: asked.exclusions,
    cohort: cohort ?? UNASSIGNED_COHORT,
    cohortChanges: changes.map((change) => ({ ...change, at: new Date(change.at).toJSON() })),
    ...figures,
    worst: found.get(worst) ?? null,
    chosen: found.get(chosen) ?? null,
    state,
    similar,
    log: { order, page, total: messages, messages: onPage.flatMap((position) => found.get(position) ?? []) },
    zoom: { since, until },
    paths,
    moodsThen: paths.metrics[metric].at.map(moodBefore),
    markers: [
      ...chapterMarkers(history),
      ...changes.filter(({ at }) => new Date(at).toJSON()).map(cohortMarker),
    ],
    status,
  };
}
