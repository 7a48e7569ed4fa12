import { listReleases } from "@/db/releases/releases";
import { listScenarios } from "@/db/tuning/saved-scenarios";
import { describeChanges } from "@/lib/comparison/comparison";
import { bothSides, type Sides } from "@/lib/comparison/mix";
import { UserError } from "@/lib/errors";
import { judgeGate } from "@/lib/gates/judge-gate";
import { measureShadow } from "@/lib/gates/shadow-measurement";
import { dimensionFilters } from "@/lib/query/conditions";
import { ALL_TIME } from "@/lib/query/view";
import { type ReleaseMark, refuseUnknownReleases, releaseNames } from "@/lib/releases/release";
import { checkPrediction, type ReleaseFigures, type ReleasesReport } from "@/lib/releases/report";
import type { ReportScope } from "@/lib/report-scope";
import { segmentsNamed } from "@/lib/segments/segment";
import { dayOf, type Period, resolvePeriod, type Span } from "@/lib/time/period";
import { DAY_MS } from "@/lib/time/units";
import type { Filters } from "@/lib/view";
import { compareWindows } from "@/server/comparison/compare";
import { type Context, clockOf } from "@/server/context";
import { cachedReport, type Sources } from "@/server/copy/cache";
import { readGateInputs } from "@/server/gates/inputs";
import { readShadowSummaries } from "@/server/gates/measure-shadow";
import { periodView, scopeOf } from "@/server/summaries/scope";

/** With no range given, releases are compared over the whole log, as far back as this. */
const MOST_DAYS = 730;

/** A release's part of a period. It is empty where the two don't meet. */
function spanOf(name: string, marks: ReleaseMark[], { start, end }: Span): Span {
  const next = releaseNames(marks).indexOf(name);
  const within = (at: number): number => Math.max(start, Math.min(end, at));
  return {
    start: within(marks[next - 1]?.at ?? ALL_TIME.start),
    end: within(marks[next]?.at ?? ALL_TIME.end),
  };
}

async function compareReleases(
  sources: Sources,
  names: Sides<string>,
  scope: ReportScope,
): Promise<NonNullable<ReleasesReport["comparison"]>> {
  const [{ context, copy, status }, { filters, period }] = [sources, scope];
  const spans = bothSides(names, (name) => spanOf(name, status.releases, period));
  const [start, end] = [
    Math.min(spans.before.start, spans.after.start),
    Math.max(spans.before.end, spans.after.end),
  ];
  const [from, to] = [start, Math.max(start, end - 1)].map((at) => dayOf(at, status.timeZone));
  const whole: Period = { ...resolvePeriod({ from, to }, clockOf(context)), unit: "day" };
  const inputs = await readGateInputs(context);

  async function figuresOf(side: keyof Sides<string>): Promise<ReleaseFigures> {
    const summaries = await readShadowSummaries(
      copy,
      periodView({ ...whole, ...spans[side] }, filters, context.now()),
    );
    const { criteria } = judgeGate(1, measureShadow(summaries, scope, inputs.limits, context.now()), inputs);
    const { mae, bias, pearson } = summaries.agreement.metrics.composite;
    const { premature, missed, playerChapters } = summaries.agreement.thresholds;
    const measured = criteria
      .filter(({ kind }) => kind === "measured")
      .map(({ href: _, ...criterion }) => criterion);
    return { name: names[side], mae, bias, pearson, premature, missed, playerChapters, criteria: measured };
  }
  const [comparison, before, after] = await Promise.all([
    compareWindows(sources, { ...spans, whole }, filters),
    figuresOf("before"),
    figuresOf("after"),
  ]);
  return { ...comparison, sides: { before, after } };
}

async function build(
  sources: Sources,
  { before: first, after: second, ...filters }: Filters & Partial<Sides<string>>,
): Promise<ReleasesReport> {
  const { context, status } = sources;
  refuseUnknownReleases(
    [first, second].filter((name) => name !== undefined),
    status.releases,
  );
  const oldest =
    status.oldestAt === null ? context.now() : Math.min(context.now(), Date.parse(status.oldestAt));
  const wholeLog = { from: dayOf(Math.max(oldest, context.now() - MOST_DAYS * DAY_MS), status.timeZone) };
  const { period } = scopeOf(
    sources,
    filters.range || filters.from || filters.to ? filters : { ...filters, ...wholeLog },
  ).scope;
  const scope = { filters, period, status };
  const releases = await context.db.read("releases", listReleases);

  const [all, begun] = [
    releaseNames(status.releases),
    releaseNames(status.releases.filter(({ at }) => at <= context.now())),
  ];
  const after = second ?? (begun.findLast((name) => name !== first) as string | undefined);
  const previous = all[all.indexOf(after ?? "") - 1];
  const before = first ?? previous ?? begun[1];
  if (before === undefined || after === undefined) {
    const answer =
      releases.length === 0
        ? "No release has been named yet. Name one to see what it changed."
        : "No release has begun yet, so there is nothing to compare.";
    return { answer, ...scope, releases, comparison: null, prediction: null };
  }
  if (before === after) throw new UserError(`Choose two different releases: both sides are ${after}.`);

  const comparison = await compareReleases(sources, { before, after }, scope);
  const source = releases.find(({ name }) => name === after)?.source;
  let prediction: ReleasesReport["prediction"] = null;
  if (source && previous !== undefined) {
    // Conditions that name a time, or a segment that has since gone, cannot carry over to the release.
    const {
      release: _,
      day: _day,
      week: _week,
      segment,
      ...others
    } = dimensionFilters(source.predicted.filters);
    const isSaved = segmentsNamed({ segment }).every((name) => status.segments.includes(name));
    const same = { ...others, segment: isSaved ? segment : undefined, exclusions: filters.exclusions };
    const isSame =
      before === previous &&
      JSON.stringify(dimensionFilters(same)) === JSON.stringify(dimensionFilters(filters));
    const actual = isSame
      ? comparison
      : await compareReleases(sources, { before: previous, after }, { ...scope, filters: same });
    prediction = { ...source, checks: checkPrediction(source.predicted, actual), actual: actual.sides };
  }
  const names = { before: `of ${before}`, after: `of ${after}`, change: `from ${before} to ${after}` };
  return { answer: describeChanges(comparison, names), ...scope, releases, comparison, prediction };
}

export function releasesReport(
  context: Context,
  asked: Filters & Partial<Sides<string>>,
): Promise<ReleasesReport> {
  return cachedReport(context, ["releases", asked], (sources) => build(sources, asked));
}

/** The saved scenarios that a release can come from. */
export async function scenarioChoices(context: Context): Promise<{ value: string; label: string }[]> {
  const saved = await context.db.read("scenarios", listScenarios);
  return saved.map(({ id, name }) => ({ value: String(id), label: name }));
}
