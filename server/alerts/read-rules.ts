import { storedRules } from "@/db/alerts/rules";
import type { Copy } from "@/db/copy/copy";
import { cellReader, readActiveCell } from "@/db/explore/read-cells";
import { activePlayers } from "@/db/population/present";
import { signalNames } from "@/db/signals/store";
import { type Assessment, type Evaluation, unknown } from "@/lib/alerts/alert";
import { assessRule } from "@/lib/alerts/assess-rule";
import { defaultRules } from "@/lib/alerts/default-rules";
import { type Rule, ruleOf, windowAt } from "@/lib/alerts/rule";
import { isUserError } from "@/lib/errors";
import type { Cell } from "@/lib/explore/cells";
import type { PlayerSource } from "@/lib/explore/measures";
import type { Limits } from "@/lib/gates/limits";
import { DEFAULT_WINDOW } from "@/lib/population/active";
import { viewOf } from "@/lib/query/view";
import { refuseUnknownSegments } from "@/lib/segments/segment";
import { signalOf } from "@/lib/signals/measure";
import type { Clock, Span } from "@/lib/time/period";
import { clockOf } from "@/server/context";
import type { Sources } from "@/server/copy/cache";
import { storedMeasure } from "@/server/explore/measure-by";

export async function readRuleCell(
  copy: Copy,
  { measure, metric = "composite", filters }: Rule,
  span: Span,
  now: number,
): Promise<Cell | undefined> {
  const read = await cellReader(copy, measure.source(metric), viewOf(span, filters, now));
  return (await read([]))[0];
}

async function readWindow(
  copy: Copy,
  rule: Rule,
  window: Rule["windows"][number],
  clock: Clock,
): Promise<Cell | undefined> {
  if (window !== "active") return readRuleCell(copy, rule, windowAt(window, clock), clock.now);
  const source = rule.measure.source("composite") as PlayerSource;
  return readActiveCell(copy, source, await activePlayers(copy, clock.now, DEFAULT_WINDOW));
}

/** Where a rule stands now. Rules that read the same figures share them through `cells`. */
export async function assessNow(
  { context, copy, status }: Sources,
  rule: Rule,
  limits: Limits,
  cells = new Map<string, Cell | undefined>(),
): Promise<Assessment> {
  refuseUnknownSegments(rule.filters, status.segments);
  let assessment = unknown("");
  for (const window of rule.windows) {
    const key = JSON.stringify([rule.measure.source(rule.metric ?? "composite"), rule.filters, window]);
    if (!cells.has(key)) cells.set(key, await readWindow(copy, rule, window, clockOf(context)));
    assessment = assessRule(rule, window, cells.get(key), limits.alertMinimumSample);
    if (assessment.state !== "unknown") break;
  }
  return assessment;
}

/** The default rules and those of admins, one at a time, so that pages get their turns in between. */
export async function ruleReadings(sources: Sources, limits: Limits): Promise<Evaluation[]> {
  const [stored, sent] = await sources.context.db.read(
    "alert rules",
    async (tx) => [await storedRules(tx), await signalNames(tx)] as const,
  );
  const own = stored.map((rule) => ruleOf(rule, storedMeasure(rule.definition.measure)));
  const [readings, cells]: [Evaluation[], Map<string, Cell | undefined>] = [[], new Map()];
  for (const rule of [...defaultRules(limits), ...own]) {
    const {
      measure,
      metric: _metric,
      filters: _filters,
      windows: _windows,
      side: _side,
      ...condition
    } = rule;
    const signal = signalOf(measure);
    if (signal !== undefined && !sent.includes(signal)) {
      readings.push({ ...condition, href: "/signals", ...unknown(`The game has sent no signal ${signal}.`) });
      continue;
    }
    // One rule that has lost its segment, or takes too long, must not stop the others.
    const assessment = await assessNow(sources, rule, limits, cells).catch((error) => {
      if (!isUserError(error)) throw error;
      return unknown(error.message);
    });
    readings.push({ ...condition, ...assessment });
  }
  return readings;
}
