import { assessRule } from "@/lib/alerts/assess-rule";
import {
  BACK_TEST_DAYS,
  type BackTest,
  backTestAnswer,
  episodesOf,
  type PastCheck,
} from "@/lib/alerts/back-test";
import {
  parseRuleQuery,
  type Rule,
  type RuleQuery,
  ruleOf,
  SHORTEST_WINDOWS,
  windowAt,
} from "@/lib/alerts/rule";
import { type Cell, estimateCell } from "@/lib/explore/cells";
import type { RawFilters } from "@/lib/filters";
import { viewOf } from "@/lib/query/view";
import { refuseUnknownSegments } from "@/lib/segments/segment";
import { isOld, type Span, splitSpan } from "@/lib/time/period";
import { spanAround } from "@/lib/time/span-around";
import { DAY_MS } from "@/lib/time/units";
import { assessNow, readRuleCell } from "@/server/alerts/read-rules";
import { type Context, clockOf } from "@/server/context";
import { cachedReport, type Sources } from "@/server/copy/cache";
import { extentOf, knownMeasures, measureName, measureNamed } from "@/server/explore/measure-by";
import { cellsOverTime } from "@/server/explore/over-time";
import { currentLimits } from "@/server/gates/limits";

/** The rule's window as it stood whenever an hour or a day of the retained data ended. */
async function pastWindows(
  sources: Sources,
  { measure }: Rule,
  { window }: RuleQuery,
  every: BackTest["every"],
): Promise<Span[]> {
  const { oldestAt, newestAt } = await extentOf(sources, measure);
  if (oldestAt === null || newestAt === null) return [];
  const [clock, oldest, newest] = [clockOf(sources.context), Date.parse(oldestAt), Date.parse(newestAt)];
  const { timeZone, now } = clock;
  const end = isOld(newest, clock)
    ? spanAround(newest, every, timeZone).end
    : spanAround(now, every, timeZone).start;
  const { start } = spanAround(Math.max(oldest, end - BACK_TEST_DAYS * DAY_MS), every, timeZone);
  return (
    splitSpan({ start, end }, every, timeZone)
      .map((step) => ({
        start: window.endsWith("h") ? step.start : windowAt(window, { timeZone, now: step.end }).start,
        end: step.end,
      }))
      // A count over a window that the log does not fill would be too low.
      .filter((span) => !measure.total || span.start >= spanAround(oldest, every, timeZone).start)
  );
}

async function cellsIn(
  { context, copy }: Sources,
  rule: Rule,
  query: RuleQuery,
  every: BackTest["every"],
  spans: Span[],
): Promise<(Cell | undefined)[]> {
  const [first, last, now] = [spans[0], spans.at(-1), context.now()];
  // Windows that do not overlap are the groups of one question.
  if (first && last && query.window.endsWith("h") && !SHORTEST_WINDOWS[query.measure]) {
    const view = viewOf({ start: first.start, end: last.end }, rule.filters, now);
    return cellsOverTime(copy, { measure: rule.measure, metric: rule.metric, view }, every, spans);
  }
  const cells = [];
  for (const span of spans) cells.push(await readRuleCell(copy, rule, span, now));
  return cells;
}

async function build(sources: Sources, asked: RuleQuery): Promise<BackTest> {
  const { context, status } = sources;
  refuseUnknownSegments(asked, status.segments);
  const [known, limits] = [await knownMeasures(context), await currentLimits(context)];
  const [measure, query] = [
    measureNamed(known, asked.measure),
    { ...asked, measure: measureName(known, asked.measure) },
  ];
  const hasLimit = query.limit !== undefined;
  const rule = ruleOf({ id: 0, definition: { ...query, limit: query.limit ?? 0, rollsBack: null } }, measure);
  const every = query.window === "2h" ? "hour" : "day";

  let checks: PastCheck[] | null = null;
  if (measure.family !== "Present state") {
    const spans = await pastWindows(sources, rule, query, every);
    checks = (await cellsIn(sources, rule, query, every, spans)).map((cell, index) => {
      const { state, detail } = assessRule(rule, query.window, cell, limits.alertMinimumSample);
      const { value, interval } = estimateCell(measure, cell);
      // What a rule would not judge is not drawn either.
      return {
        ...(spans[index] as Span),
        state,
        detail,
        ...(state === "unknown" ? { value: null, interval: null } : { value, interval }),
      };
    });
  }
  const found = {
    every,
    checks,
    episodes: hasLimit && checks ? episodesOf(checks) : [],
    now: hasLimit ? await assessNow(sources, rule, limits) : null,
  } as const;
  const title = hasLimit ? rule.title : measure.label;
  return {
    answer: backTestAnswer(found),
    query,
    title,
    format: measure.format,
    scored: Boolean(measure.scored),
    ...found,
    status,
  };
}

/** When a rule would have fired, over the retained log. */
export function backTest(context: Context, raw: RawFilters): Promise<BackTest> {
  const query = parseRuleQuery(raw);
  return cachedReport(context, ["back-test", query], (sources) => build(sources, query));
}
