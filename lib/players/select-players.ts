import { isInside } from "@/lib/findings/coverage";
import type { Placings } from "@/lib/findings/placings";
import { UNKNOWN_CHAPTER } from "@/lib/game";
import type { PlayerSelection, STATE_KINDS } from "@/lib/players/selection";
import type { StateColumns } from "@/lib/population/columns";
import { GROUPINGS, groupCode } from "@/lib/population/groups";
import { binOf, MEASURE_TOPS } from "@/lib/population/measures";
import { idSearch } from "@/lib/population/player-ids";
import { keysWhere, type PlayerStates, presentlyIn } from "@/lib/population/player-states";
import { standingOf } from "@/lib/population/roster";
import type { SurpriseTier } from "@/lib/state/vocabulary";
import type { PlayerFilter, PlayerTotals, ThresholdFlags } from "@/lib/summaries/player-totals";
import { SCALE } from "@/lib/summaries/reading";

/** By player key. The log's arrays end at the last player in it. */
export type PlayerFacts = {
  states: PlayerStates;
  totals: PlayerTotals;
  thresholds: ThresholdFlags;
  /** Over the whole log, or 0. */
  lastMessageAt: Float64Array;
  /** Null when the selection does not ask. */
  active: Uint8Array | null;
  placings: Placings | null;
};

type Test = (key: number) => unknown;

/** NaN without a pair. */
export function maeOf({ pairs, absolute }: PlayerTotals, key: number): number {
  return key < pairs.length ? absolute[key]! / pairs[key]! / SCALE : Number.NaN;
}

/** Which messages count towards a player's figures. */
export function messageFilter({ at, chapter, cohort, experience }: PlayerSelection): PlayerFilter {
  return at === "present" ? { experience } : { chapter, cohort, experience };
}

/** States hold only the present, so only a selection by messages differs from one period to another. */
export function dependsOnRange(selection: PlayerSelection): boolean {
  const { threshold, minPairs, minMae } = selection;
  return (
    Boolean(threshold || minPairs) ||
    minMae !== undefined ||
    Object.values(messageFilter(selection)).some(Boolean)
  );
}

function stateTests(columns: StateColumns, selection: PlayerSelection): Test[] {
  const { state, tier, tension, safety, minBytes, measure, bin } = selection;
  const kinds: Record<(typeof STATE_KINDS)[number], Test | undefined> = {
    missing: undefined,
    present: () => true,
    damaged: (key) => columns.damaged[key],
    newer: (key) => columns.newerSchema[key],
    archived: (key) => columns.archived[key],
    "no-chapter": (key) => columns.chapter[key] === UNKNOWN_CHAPTER,
  };
  const tests: Test[] = [];
  for (const by of GROUPINGS) {
    const code = selection[by] && groupCode(by, selection[by]);
    if (code !== undefined) tests.push((key) => columns[by][key] === code);
  }
  if (state && kinds[state]) tests.push(kinds[state]);
  if (tension) tests.push((key) => columns.highTension[key]);
  if (safety) tests.push((key) => columns.overSafetyLimit[key]);
  if (minBytes !== undefined) tests.push((key) => columns.bytes[key]! >= minBytes);
  if (tier) {
    const surprises = columns[`tier.${tier as SurpriseTier}`];
    tests.push((key) => surprises[key]);
  }
  if (measure) {
    const [values, top] = [columns[measure], MEASURE_TOPS[measure]];
    tests.push((key) => (bin === undefined ? !Number.isNaN(values[key]) : binOf(values[key]!, top) === bin));
  }
  if (tests.length > 0) tests.unshift((key) => columns.present[key]);
  if (state === "missing") tests.push((key) => !columns.present[key]);
  return tests;
}

function logTests({ totals, thresholds }: PlayerFacts, selection: PlayerSelection): Test[] {
  const { threshold, minPairs, minMae } = selection;
  const tests: Test[] = [];
  if (Object.values(messageFilter(selection)).some(Boolean)) tests.push((key) => totals.messages[key]);
  if (threshold) tests.push((key) => thresholds[threshold][key]);
  if (minPairs) tests.push((key) => totals.pairs[key]! >= minPairs);
  if (minMae !== undefined) tests.push((key) => maeOf(totals, key) >= minMae);
  return tests;
}

/** The keys that pass every filter, in the order of their ids. */
export function selectPlayers(facts: PlayerFacts, selection: PlayerSelection): Int32Array {
  const { states, lastMessageAt, active, placings } = facts;
  const { inside, metric } = selection;
  const { present } = states.columns;
  const tests = [...stateTests(states.columns, selection), ...logTests(facts, selection)];
  if (active) tests.push((key) => active[key]);
  if (placings && inside && metric && metric !== "composite") {
    tests.push((key) => isInside(placings[metric].level, key, inside / 100));
  }
  if (selection.phase !== undefined) tests.push((key) => standingOf(states, key).phase === selection.phase);
  if (selection.q) tests.push(idSearch(states.ids, selection.q));

  // The directory also remembers players of whom nothing is left.
  const known = keysWhere(states.inIdOrder, (key) => present[key] || lastMessageAt[key]);
  return tests.reduce(keysWhere, selection.at === "present" ? presentlyIn(states, known, selection) : known);
}
