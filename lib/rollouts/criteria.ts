import { FieldError } from "@/lib/action-result";
import type { FormatName } from "@/lib/format";
import { shownLimit } from "@/lib/gates/limit-fields";
import type { Limits } from "@/lib/gates/limits";
import { asList, lowerFirst } from "@/lib/phrases";
import { changeFormat, type OutcomeDefinition } from "@/lib/rollouts/outcomes";
import { amongFigures, type Sequence } from "@/lib/stats/confidence-sequence";
import type { Limit } from "@/lib/verdict";

/** What a rollout is judged by. Each guardrail's margin goes by its outcome's name, in the unit that people type. */
export type Criteria = { goal: string | null; margins: Record<string, number> };

export type OutcomeRole = "guardrail" | "goal" | "watched";

/** The phases whose gate asks for a wider spread of skips. */
const SKIP_PHASES = [2, 4];

export function gateCriteria(phase: number, limits: Limits): Criteria {
  return {
    goal: SKIP_PHASES.includes(phase) ? "skip_spread" : null,
    margins: {
      messages_per_session: shownLimit("sessionMargin", limits.sessionMargin),
      retention_d7: shownLimit("retentionMargin", limits.retentionMargin),
    },
  };
}

export function criteriaOf(rollout: { phase: number; criteria?: Criteria | null }, limits: Limits): Criteria {
  return rollout.criteria ?? gateCriteria(rollout.phase, limits);
}

/** An outcome that is both goal and guardrail is held to its margin, and its gain is said beside that. */
export function roleOf(name: string, { goal, margins }: Criteria): OutcomeRole {
  if (Object.hasOwn(margins, name)) return "guardrail";
  return name === goal ? "goal" : "watched";
}

const UNITS: Partial<Record<FormatName, { unit: string; per: number }>> = {
  relative: { unit: "%", per: 100 },
  shareChange: { unit: "points", per: 100 },
  variance: { unit: "squared points", per: 10_000 },
};

export function marginUnit(outcome: OutcomeDefinition): { unit: string; per: number } {
  return UNITS[changeFormat(outcome)] ?? { unit: "units", per: 1 };
}

export function gainLimit({ better }: OutcomeDefinition): Limit {
  return { side: better === "higher" ? "above" : "below", value: 0 };
}

export function limitOn(outcome: OutcomeDefinition, criteria: Criteria): Limit | null {
  const role = roleOf(outcome.name, criteria);
  if (role !== "guardrail") return role === "goal" ? gainLimit(outcome) : null;
  const margin = Number((criteria.margins[outcome.name]! / marginUnit(outcome).per).toPrecision(12));
  return outcome.better === "higher"
    ? { side: "atLeast", value: -margin }
    : { side: "atMost", value: margin };
}

/** The outcomes of one role share their 5% of wrong verdicts. */
export function sequenceOf(
  name: string,
  outcomes: OutcomeDefinition[],
  criteria: Criteria,
  sequence: Sequence,
): Sequence {
  const peers = outcomes.filter((other) => roleOf(other.name, criteria) === roleOf(name, criteria));
  return amongFigures(sequence, peers.length);
}

export function isSameCriteria(a: Criteria | null, b: Criteria | null): boolean {
  const [one, other] = [a, b].map(
    (each) => each && JSON.stringify([each.goal, Object.entries(each.margins).sort()]),
  );
  return one === other;
}

export function refuseUnknownOutcomes({ goal, margins }: Criteria, outcomes: OutcomeDefinition[]): void {
  const unknown = [goal ?? [], Object.keys(margins)]
    .flat()
    .find((name) => !outcomes.some((outcome) => outcome.name === name));
  if (unknown !== undefined)
    throw new FieldError("criteria.goal", `no outcome is named ${unknown}: it may have been removed`);
}

export function describeCriteria({ goal, margins }: Criteria, outcomes: OutcomeDefinition[]): string {
  const guardrails = outcomes
    .filter(({ name }) => Object.hasOwn(margins, name))
    .map((outcome) =>
      `${lowerFirst(outcome.label)} within ${margins[outcome.name]} ${marginUnit(outcome).unit}`.replace(
        / %$/,
        "%",
      ),
    );
  const aim = outcomes.find(({ name }) => name === goal);
  return `${aim ? `Goal: ${lowerFirst(aim.label)}` : "No goal"}. Guardrails: ${asList(guardrails)}.`;
}
