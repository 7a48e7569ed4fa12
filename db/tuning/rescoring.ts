import { type SQL, sql } from "drizzle-orm";
import { conditionSql, type Test } from "@/db/copy/ask";
import { THRESHOLD } from "@/db/copy/columns";
import { allOf, name } from "@/db/copy/sql";
import { CHAPTERS, STATE_METRICS, type StateMetric } from "@/lib/game";
import { conditionsOf } from "@/lib/query/conditions";
import { leastReading, MAX_SCORE, SCALE } from "@/lib/summaries/reading";
import { type Adjustment, isReweighted, type Scenario, weightsOf } from "@/lib/tuning/scenario";

// A scenario as SQL over a row of `messages`, in hundredths.

/** Rounds a half up, as decimal arithmetic would, though binary may hold it a hair short. */
const NUDGE = 1e-8;

export const RESCORABLE: Test = { keys: ["rescorable"], sql: sql`rescorable` };

function testsOf({ chapter, experience }: Adjustment): SQL[] {
  return conditionsOf({ chapter, experience }).map(conditionSql);
}

/** The messages that have to be read. For all others the scenarios give the recomposed score, which is rolled up. */
export function touchedBy(scenarios: Scenario[]): Test {
  const places = scenarios.flatMap((scenario) =>
    isReweighted(scenario) || (scenario.confirmMessages ?? 1) > 1 ? {} : (scenario.adjustments ?? []),
  );
  const distinct = new Map(
    places.map((place: Adjustment) => [`${place.chapter} ${place.experience}`, place]),
  );
  const tests = [...distinct.values()].map((place) => sql`(${allOf(testsOf(place))})`);
  return { keys: ["chapter", "experience"], sql: sql`(${sql.join([sql`false`, ...tests], sql` or `)})` };
}

function adjusted({ adjustments = [] }: Scenario, metric: StateMetric): SQL {
  const own = adjustments.filter((each) => (each.metric ?? metric) === metric);
  let score = sql`${name(`bay_${metric}`)}::double`;
  for (const { chapter, experience, scale = 1, offset = 0 } of own) {
    const tests = testsOf({ chapter, experience });
    const where = (value: number, otherwise: number): SQL =>
      tests.length === 0 ? sql`${value}` : sql`if(${allOf(tests)}, ${value}::double, ${otherwise})`;
    if (scale !== 1) score = sql`(${score} * ${where(scale, 1)})`;
    if (offset !== 0) score = sql`(${score} + ${where(offset * SCALE, 0)})`;
  }
  return own.length === 0 ? score : sql`least(greatest(${score}, 0), ${MAX_SCORE * SCALE})`;
}

export function compositeUnder(scenario: Scenario): SQL {
  const weights = weightsOf(scenario);
  const terms = STATE_METRICS.map((metric) => sql`${adjusted(scenario, metric)} * ${weights[metric]}`);
  return sql`(${sql.join(terms, sql` + `)} + ${NUDGE})::int`;
}

/** The score at which the Bayesian scorer reaches the row's boss. */
export function thresholdUnder({ margins }: Scenario): SQL {
  const raised = CHAPTERS.map(
    (chapter) => sql`when ${chapter} then ${leastReading(margins?.[chapter] ?? 0)}`,
  );
  return sql`(${sql.raw(THRESHOLD)} + case chapter ${sql.join(raised, sql` `)} end)`;
}

/** Deals the groups of players out to the scenarios in turn. */
export function byFold(scenarios: Scenario[], under: (scenario: Scenario) => SQL): SQL {
  const choices = scenarios.map(under);
  if (choices.length === 1) return sql.join(choices);
  const cases = choices.map((choice, fold) => sql`when ${fold} then ${choice}`);
  return sql`(case "group" % ${choices.length} ${sql.join(cases, sql` `)} end)`;
}
