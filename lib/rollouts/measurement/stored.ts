import { recordOf } from "@/lib/records";
import { BUILT_IN_OUTCOMES } from "@/lib/rollouts/outcomes";
import type { ByTreatment, FrozenMeasurements } from "@/lib/rollouts/results";
import type { Comparison } from "@/lib/stats/compare-arms";

type Comparisons = Record<string, ByTreatment<Comparison>>;

/** Version 1 did not name itself. */
type Version1 = Omit<
  FrozenMeasurements,
  "version" | "comparisons" | "groups" | "definitions" | "cap" | "realSkips" | "trends"
> & {
  version?: undefined;
  comparisons: Comparisons;
  chapters: { chapter: number; players: number; outcomes: Comparisons }[];
};

export type StoredMeasurements = FrozenMeasurements | Version1;

/** Frozen results in today's shape. Their figures keep the meaning that their version gave them. */
export function fromStored(stored: StoredMeasurements): FrozenMeasurements {
  if (stored.version) return stored;
  const { chapters, comparisons, ...figures } = stored;
  return {
    ...figures,
    version: 1,
    definitions: BUILT_IN_OUTCOMES,
    comparisons: recordOf(Object.keys(comparisons), (name) =>
      recordOf(Object.keys(comparisons[name]!), (cohort) => ({ ...comparisons[name]![cohort]!, raw: null })),
    ),
    groups: chapters.map(({ chapter, ...group }) => ({ by: "chapter", value: String(chapter), ...group })),
    cap: { messages: null, players: 0, accounts: [] },
    realSkips: false,
    trends: null,
  };
}
