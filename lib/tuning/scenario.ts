import { sum } from "d3-array";
import { z } from "zod";
import { UserError } from "@/lib/errors";
import {
  CHAPTERS,
  type Chapter,
  COMPOSITE_WEIGHTS,
  EXPERIENCE_BANDS,
  STATE_METRICS,
  type StateMetric,
} from "@/lib/game";
import { parseInput } from "@/lib/parse-input";
import { recordOf } from "@/lib/records";
import { type Filters, viewHref } from "@/lib/view";

// A scenario is a change to the Bayesian scorer that can be tried on the log. Its file, its address parameter and
// its stored form are all this JSON.

export const MAX_ADJUSTMENTS = 40;
export const MAX_MARGIN = 50;
const MAX_CONFIRM_MESSAGES = 50;
const MAX_TEXT_LENGTH = 20_000;
/** Lets three thirds be written as 0.333. */
const WEIGHT_TOLERANCE = 0.002;

export const EXPERIENCES = EXPERIENCE_BANDS.map(({ id }) => id);

function between(min: number, max: number, noun = "number"): z.ZodNumber {
  const error = `must be a ${noun} from ${min} to ${max}`;
  return z.number(error).min(min, error).max(max, error);
}

function oneOf<const Value extends string | number>(values: readonly Value[]): z.ZodLiteral<Value> {
  return z.literal(values, `must be one of ${values.map((value) => JSON.stringify(value)).join(", ")}`);
}

/** Every key is optional, so a misspelt one must be refused, or it would quietly change nothing. */
function someOf<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<Partial<z.output<z.ZodObject<Shape>>>> {
  const error = (issue: z.core.$ZodRawIssue): string =>
    issue.code === "unrecognized_keys"
      ? `has no key ${issue.keys.map((key) => JSON.stringify(key)).join(" or ")}: it takes ${Object.keys(shape).join(", ")}`
      : "must be an object";
  return z.strictObject(shape, { error }).partial() as never;
}

/** What is absent is not narrowed. Without a metric, it applies to all four. */
export type Adjustment = {
  metric?: StateMetric;
  chapter?: Chapter;
  experience?: (typeof EXPERIENCES)[number];
  scale?: number;
  offset?: number;
};

export type Scenario = {
  adjustments?: Adjustment[];
  weights?: Partial<Record<StateMetric, number>>;
  margins?: Partial<Record<Chapter, number>>;
  confirmMessages?: number;
};

export function weightsOf({ weights }: Scenario): Record<StateMetric, number> {
  return recordOf(STATE_METRICS, (metric) => weights?.[metric] ?? COMPOSITE_WEIGHTS[metric]);
}

export function isReweighted(scenario: Scenario): boolean {
  return STATE_METRICS.some((metric) => weightsOf(scenario)[metric] !== COMPOSITE_WEIGHTS[metric]);
}

const adjustmentSchema = someOf({
  metric: oneOf(STATE_METRICS),
  chapter: oneOf(CHAPTERS),
  experience: oneOf(EXPERIENCES),
  scale: between(0, 10),
  offset: between(-1000, 1000),
});

export const scenarioSchema: z.ZodType<Scenario> = someOf({
  adjustments: z
    .array(adjustmentSchema, "must be a list")
    .max(MAX_ADJUSTMENTS, `holds at most ${MAX_ADJUSTMENTS}`),
  weights: someOf(recordOf(STATE_METRICS, () => between(0, 1))).superRefine((weights, context) => {
    const total = sum(Object.values(weightsOf({ weights })));
    if (Math.abs(total - 1) <= WEIGHT_TOLERANCE) return;
    const message = `must add up to 1, not ${Number(total.toFixed(4))} (one that is left out keeps the game's)`;
    context.addIssue({ code: "custom", message });
  }),
  margins: someOf(recordOf(CHAPTERS, () => between(-MAX_MARGIN, MAX_MARGIN))),
  confirmMessages: between(1, MAX_CONFIRM_MESSAGES, "whole number").int("must be a whole number"),
});

export function readScenario(text: string): Scenario {
  if (text.length > MAX_TEXT_LENGTH)
    throw new UserError(`A scenario has at most ${MAX_TEXT_LENGTH} characters.`);
  let scenario: unknown;
  try {
    scenario = JSON.parse(text);
  } catch (cause) {
    throw new UserError(`The scenario is not JSON: ${(cause as Error).message}.`, 400, { cause });
  }
  return parseInput(z.object({ scenario: scenarioSchema }), { scenario }).scenario;
}

export function scenarioHref(filters: Filters, scenario: Scenario): string {
  const text = JSON.stringify(scenario);
  return viewHref("/tuning", filters, {
    metric: undefined,
    compare: undefined,
    scenario: text === "{}" ? undefined : text,
  });
}
