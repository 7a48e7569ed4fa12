import { expect, test } from "vitest";
import { DEFAULT_LIMITS } from "@/lib/gates/limits";
import { gateCriteria } from "@/lib/rollouts/criteria";
import { BUILT_IN_OUTCOMES } from "@/lib/rollouts/outcomes";
import { adviceFor } from "@/lib/rollouts/verdicts/advice";
import { judgeInterval } from "@/lib/verdict";

const change = (difference: number, interval: number[]) => ({
  difference,
  interval,
  relative: { difference, interval },
});

function guardrail(margin: number, value: number, reach: number, needed = null) {
  const [interval, limit] = [[value - reach, value + reach], { side: "atLeast", value: margin }];
  return {
    treatment: {
      ...change(value, interval),
      judgement: { estimate: { value, interval }, limit, verdict: judgeInterval(interval, limit), needed },
    },
  };
}

function sentence(outcomes, rollout = {}) {
  const level = { treatment: change(0, [-1, 1]) };
  const safe = { messages_per_session: guardrail(-0.05, 0, 0.01), retention_d7: guardrail(-0.02, 0, 0.01) };
  return adviceFor({
    ...{ window: {}, withheld: null, checks: [], treatments: ["treatment"] },
    ...{ harmed: [], definitions: BUILT_IN_OUTCOMES, criteria: gateCriteria(3, DEFAULT_LIMITS) },
    rollout: { status: "running", percentage: 50, ...rollout },
    outcomes: { ...safe, skip_spread: level, retention_d1: level, messages_per_day: level, ...outcomes },
  }).sentence;
}

test("it is safe to go on only when both guardrails pass, and a proven loss elsewhere is said", () => {
  expect(sentence({})).toMatch(/^Safe to ramp: .* margins\.$/);
  expect(sentence({}, { percentage: 100 })).toMatch(/^Safe to conclude/);
  expect(sentence({ messages_per_day: { treatment: change(-0.2, [-0.3, -0.1]) } })).toMatch(
    /But control does better on messages per day\.$/,
  );
});

test("a guardrail past its margin calls for a roll-back", () => {
  expect(sentence({ retention_d7: guardrail(-0.02, -0.08, 0.03) })).toBe(
    "Roll back: day-7 retention is −8.0 pts against control (−11.0 pts to −5.0 pts), past its margin of −2.0 pts.",
  );
});

test("the wait is that of the slower guardrail, unless one leans toward harm", () => {
  const retention_d7 = guardrail(-0.02, 0, 0.05, { players: 4_000, days: 40 });
  expect(
    sentence({ retention_d7, messages_per_session: guardrail(-0.05, 0, 0.1, { players: 500, days: 5 }) }),
  ).toBe(
    "Wait about 40 more days: no harm is shown overall, but day-7 retention needs about 4,000 more players if its change stays at 0.0 pts.",
  );
  expect(
    sentence({ retention_d7, messages_per_session: guardrail(-0.05, -0.12, 0.1, { players: 500, days: 5 }) }),
  ).toBe(
    "Wait about 5 more days: messages per session leans past its margin, and needs about 500 more players if its change stays at −12.0%.",
  );
});

test("nobody is told to wait for years, or for players who are not coming", () => {
  const after = (days) => sentence({ retention_d7: guardrail(-0.02, 0, 0.05, { players: 9_000, days }) });
  expect(after(1_100)).toMatch(/^Waiting alone won't settle it.* about 3 years at this pace\.$/);
  expect(after(null)).toMatch(/^Waiting alone won't settle it.* hardly any are enrolling\.$/);
});
