import { TESTERS } from "@/lib/demo/story";
import { advance, type Resident, type World } from "@/lib/demo/world";
import type { StateDocument } from "@/lib/state/document";
import { DAY_MS } from "@/lib/time/units";

type Rewrite = (document: StateDocument) => unknown;

function rewritten(resident: Resident, rewrite: Rewrite): Resident {
  const document = rewrite(resident.state.document as StateDocument);
  return { ...resident, state: { ...resident.state, document } };
}

/** Testers played before the later sections existed. */
const asArchivedTester: Rewrite = ({
  emotional: _mood,
  player_emotion: _emotion,
  randomness: _randomness,
  ...rest
}) => ({ ...rest, archived: true });

export function worldAtLaunch(launchedAt: number): World {
  const { world } = advance({ launchedAt, residents: [] }, { start: TESTERS.day * DAY_MS, end: 0 });
  return { launchedAt, residents: world.residents.map((tester) => rewritten(tester, asArchivedTester)) };
}

const ODDITIES: Rewrite[] = [
  (state): unknown => ({ ...state, metrics: { ...state.metrics, trust: { alpha: 0, beta: 0 } } }),
  (state): unknown => ({ ...state, skip: { ...state.skip, alpha: String(state.skip.alpha) } }),
  (state): unknown => ({ ...state, surprise: { ...state.surprise, tension: null } }),
  (state): unknown => ({ ...state, engagement: { dirichlet: state.engagement.dirichlet.slice(1) } }),
  (state): unknown => ({ ...state, emotional: null }),
  (state): unknown => ({ ...state, emotional: { ...state.emotional, current_state: "jealous" } }),
  (state): unknown => ({ ...state, meta: { ...state.meta, schema_version: 2 } }),
];

/** Spoils the states of the players who quit last: they still count as active, and no message will mend them. */
export function withOddStates({ launchedAt, residents }: World): World {
  const lastToQuit = residents
    .filter(({ player }) => player.nextAt === null)
    .sort((one, other) => other.state.updatedAt - one.state.updatedAt)
    .slice(0, ODDITIES.length);
  return {
    launchedAt,
    residents: residents.map((resident) => {
      const oddity = ODDITIES[lastToQuit.indexOf(resident)];
      return oddity ? rewritten(resident, oddity) : resident;
    }),
  };
}
