import { sum } from "d3-array";
import { frozenResultsOf } from "@/db/rollouts/frozen-results";
import { type FixedPlan, fixedPlans, listOutcomes } from "@/db/rollouts/measurement-settings";
import { readOutcomeSums, readRolloutSums, readScoringSums } from "@/db/rollouts/member-sums";
import { expectedMembers, membersOf, readEnrolled } from "@/db/rollouts/members";
import type { Study } from "@/db/rollouts/sample";
import { storedSegments } from "@/db/segments/stored-segments";
import { excludedSpans } from "@/lib/exclusions/exclusion";
import type { Limits } from "@/lib/gates/limits";
import { criteriaOf } from "@/lib/rollouts/criteria";
import { attemptInForce, isSameAttempt } from "@/lib/rollouts/lifecycle/attempts";
import { armScoring } from "@/lib/rollouts/measurement/arms";
import { calendarFor } from "@/lib/rollouts/measurement/calendar";
import { designOf, measureRollout } from "@/lib/rollouts/measurement/measure";
import { plannedDays, plannedSample } from "@/lib/rollouts/measurement/planned-sample";
import type { Enrolled } from "@/lib/rollouts/measurement/sums";
import { hasTrend, planTrends, trendsOf } from "@/lib/rollouts/measurement/trends";
import type { OutcomeDefinition } from "@/lib/rollouts/outcomes";
import type { Details, FrozenMeasurements, Measurements, RolloutResults } from "@/lib/rollouts/results";
import { cohortsOf, hasEnded, isLive, type Rollout } from "@/lib/rollouts/rollout";
import { judgeRollout } from "@/lib/rollouts/verdicts/judge";
import type { Segment } from "@/lib/segments/segment";
import type { Status } from "@/lib/summaries/status";
import { type Context, clockOf } from "@/server/context";
import { cached, type Sources } from "@/server/copy/cache";
import { currentLimits } from "@/server/gates/limits";
import { type Rollouts, readRollouts } from "@/server/rollouts/find";
import { readStatus } from "@/server/summaries/status";

/** What every rollout's results are measured and judged with. */
export type Setting = {
  status: Status;
  limits: Limits;
  outcomes: OutcomeDefinition[];
  plans: FixedPlan[];
  segments: Segment[];
};

export async function readSources(context: Context): Promise<Setting & Rollouts> {
  const [rollouts, status, limits, stored] = await Promise.all([
    readRollouts(context),
    readStatus(context),
    currentLimits(context),
    context.db.read("outcomes", async (tx) => ({
      outcomes: await listOutcomes(tx),
      plans: await fixedPlans(tx),
      segments: await storedSegments(tx),
    })),
  ]);
  return { ...rollouts, status, limits, ...stored };
}

export function fixedPlanOf(rollout: Rollout, { plans }: Setting): FixedPlan | undefined {
  return plans.find((plan) => isSameAttempt(plan, rollout));
}

/** From enrolment alone, so no outcome can sway it. */
export async function sampleToPlan(
  { context, copy }: Sources,
  rollout: Rollout,
  limits: Limits,
): Promise<number> {
  const expected = await expectedMembers(copy, rollout, plannedDays(rollout.phase, limits), context.now());
  return plannedSample(expected, rollout.arms);
}

async function studyOf(
  { context, copy, status }: Sources,
  rollout: Rollout,
  setting: Setting,
): Promise<Study & { enrolled: Enrolled }> {
  const enrolled = await readEnrolled(copy, rollout);
  const kept = enrolled.kept && { ...enrolled.kept, coveredFrom: fixedPlanOf(rollout, setting)?.coveredFrom };
  const calendar = calendarFor(enrolled.firstStart, rollout.endedAt, status, clockOf(context), kept);
  const { outcomes } = setting;
  const gaps = rollout.withExcluded ? [] : excludedSpans(status.exclusions);
  return { ...rollout, enrolled, calendar, outcomes, gaps, members: membersOf(rollout), kept: rollout };
}

/** A rule goes by the present, and a list that was saved later may have been picked by how its players fared. */
function segmentsKnownTo({ startedAt }: Rollout, { segments }: Setting): string[] {
  return segments.filter(({ rule, savedAt }) => !rule && savedAt <= (startedAt ?? 0)).map(({ name }) => name);
}

export async function measure(sources: Sources, rollout: Rollout, setting: Setting): Promise<Measurements> {
  const { limits, outcomes } = setting;
  const study = await studyOf(sources, rollout, setting);
  const [sums, planned] = await Promise.all([
    readRolloutSums(sources.copy, study, segmentsKnownTo(rollout, setting)),
    fixedPlanOf(rollout, setting)?.players ?? sampleToPlan(sources, rollout, limits),
  ]);
  return measureRollout(rollout, study.enrolled, sums, study.calendar, { limits, outcomes, planned });
}

type Detail<Name extends keyof Details> = (
  sources: Sources,
  rollout: Rollout,
  setting: Setting,
  measured: Omit<Measurements, "comparisons">,
) => Promise<Details[Name]>;

/** What only a tab needs. */
export const DETAILS: { [Name in keyof Details]: Detail<Name> } = {
  async scoring(sources, rollout, setting, { window }): Promise<Details["scoring"]> {
    if (!window) return [];
    const sums = await readScoringSums(sources.copy, await studyOf(sources, rollout, setting));
    return cohortsOf(rollout).map((cohort, arm) => armScoring(sums, cohort, arm));
  },
  async trends(sources, rollout, setting, measured): Promise<Details["trends"]> {
    const study = await studyOf(sources, rollout, setting);
    const players = sum(measured.arms, (arm) => arm.players);
    const plan = planTrends(study.calendar, measured.days, players);
    if (plan.looks.length === 0) return null;
    const outcomes = measured.definitions.filter(hasTrend);
    const cells = await readOutcomeSums(sources.copy, { ...study, outcomes, looks: plan.looks });
    return trendsOf(designOf(measured, criteriaOf(rollout, setting.limits)), plan, cells);
  },
};

async function frozenOf(
  context: Context,
  rollout: Rollout,
): Promise<{ frozenAt: Date; measurements: FrozenMeasurements } | undefined> {
  return hasEnded(rollout) && !rollout.withExcluded
    ? context.db.read("frozen results", (tx) => frozenResultsOf(tx, rollout))
    : undefined;
}

function cacheKey(part: string, rollout: Rollout, setting: Setting): unknown[] {
  return ["rollout", part, rollout, setting.limits, setting.outcomes, fixedPlanOf(rollout, setting)];
}

export async function resultsOf(
  context: Context,
  rollout: Rollout,
  setting: Setting,
): Promise<RolloutResults> {
  const frozen = await frozenOf(context, rollout);
  const measured =
    frozen?.measurements ??
    (await cached(context, cacheKey("results", rollout, setting), (sources) =>
      measure(sources, rollout, setting),
    ));
  return judgeRollout(rollout, measured, {
    limits: setting.limits,
    frozenAt: frozen?.frozenAt.getTime() ?? null,
    isBackfilling: !frozen && setting.status.backfill !== null,
  });
}

export async function detailOf<Name extends keyof Details>(
  context: Context,
  name: Name,
  results: RolloutResults,
): Promise<Details[Name]> {
  const { rollout } = results;
  const frozen: Details | undefined = (await frozenOf(context, rollout))?.measurements;
  if (frozen) return frozen[name];
  const setting = await readSources(context);
  return cached(context, cacheKey(name, rollout, setting), (sources) =>
    DETAILS[name](sources, rollout, setting, results),
  );
}

/** The results of a phase's attempt in force, or null if it has none. */
export async function rolloutResults(
  context: Context,
  phase: number,
  withExcluded?: boolean,
): Promise<RolloutResults | null> {
  const sources = await readSources(context);
  const rollout = attemptInForce(sources.attempts, phase);
  return rollout ? resultsOf(context, withExcluded ? { ...rollout, withExcluded } : rollout, sources) : null;
}

export async function liveResults(context: Context): Promise<RolloutResults[]> {
  const sources = await readSources(context);
  return Promise.all(sources.attempts.filter(isLive).map((rollout) => resultsOf(context, rollout, sources)));
}
