import { expect, test } from "vitest";
import { demoSchedule } from "@/lib/demo/schedule";
import { checksOf, type Facts, obstaclesOf } from "@/lib/schedules/conditions";
import { reached, type Schedule, timeline } from "@/lib/schedules/schedule";

// New York's clocks go forward on 14 March 2027 and back on 7 November.
const at = (now: string) => ({ now: Date.parse(now), timeZone: "America/New_York" });
const times = (schedule: Schedule, now: string) =>
  timeline(schedule, at(now)).map(({ dueAt }) => new Date(dueAt).toISOString().slice(5, 16));

test("steps keep their time on the local clock, also when they slip across a clock change", () => {
  const spring = demoSchedule(0, at("2027-03-08T12:00Z"));
  expect(times(spring, "2027-03-08T12:00Z")).toEqual([
    "03-09T15:00",
    "03-16T14:00",
    "03-23T14:00",
    "03-30T14:00",
  ]);
  // A step taken some seconds late does not cost the next one a day.
  expect(times(reached(spring, 10, Date.parse("2027-03-09T15:00:09Z"), false), "2027-03-10T00:00Z")[0]).toBe(
    "03-16T14:00",
  );

  const autumn = { ...demoSchedule(0, at("2027-11-01T12:00Z")), hold: { at: 0, reasons: [] } };
  expect(times(autumn, "2027-11-06T13:00Z")).toEqual([
    "11-07T15:00",
    "11-14T15:00",
    "11-21T15:00",
    "11-28T15:00",
  ]);
});

test("a reason given for an undecided gate covers neither its failure nor a later decision to wait", () => {
  const schedule = demoSchedule(0, at("2027-03-08T12:00Z"));
  const [plain, strict] = [schedule.pending[1]!, schedule.pending[3]!];
  const obstacles = (step: typeof plain, verdict: string, record: object | null, measured = {}) => {
    const facts = {
      rollout: { status: "running", percentage: 10 },
      measured: {
        players: 0,
        guardrails: [{ label: "retention", verdict: "pass" }],
        withheld: null,
        ...measured,
      },
      ...{ unreliable: null, criticalAlerts: [], writeProblem: null, gate: { gate: 2, verdict, record } },
    };
    return obstaclesOf(checksOf(schedule, step, facts as unknown as Facts)).join();
  };
  const signed = (decision: string, verdict: string) => ({
    decision,
    signedAt: "2027-03-09T00:00Z",
    report: { verdict },
  });

  expect(obstacles(plain, "undecided", null)).toBe("");
  expect(obstacles(plain, "fail", null)).toContain("Gate 2 has failed");
  expect(obstacles(plain, "pass", signed("wait", "pass"))).toContain("“Wait”");
  expect(obstacles(plain, "pass", null, { withheld: "an arm is not being logged" })).toContain("no verdict");
  expect(obstacles(strict, "pass", null)).toContain("Nobody has signed");
  expect(obstacles(strict, "fail", signed("go", "undecided"))).toContain("Gate 2 has failed");
  expect(obstacles(strict, "fail", signed("go", "fail"))).toBe("");
  const guardrails = [{ label: "retention", verdict: "undecided" }];
  expect(obstacles(plain, "pass", null, { guardrails })).toBe("");
  expect(obstacles(strict, "pass", signed("go", "pass"), { guardrails })).toContain(
    "Still undecided: retention",
  );
});
