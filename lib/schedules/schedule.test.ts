import { expect, test } from "vitest";
import { demoSchedule } from "@/lib/demo/schedule";
import { BUILT_IN_OUTCOMES } from "@/lib/rollouts/outcomes";
import { checksOf, type Facts, obstaclesOf } from "@/lib/schedules/conditions";
import { forecastSchedule } from "@/lib/schedules/forecast";
import { reached, type Schedule, timeline } from "@/lib/schedules/schedule";
import { DAY_MS } from "@/lib/time/units";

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

test("the planner follows the steps", () => {
  const day = (days: number) => days * DAY_MS;
  const settled = (needs: [string, number][], rollout: object, enrolled: number, free: number) => {
    const { steps, guardrails } = forecastSchedule({
      ...{ now: 0, rollout, enrolled, outside: { free, held: 0, arrivalsPerDay: 100 } },
      timeline: [
        { percentage: 50, dueAt: day(10) },
        { percentage: 100, dueAt: day(20) },
      ],
      guardrails: needs.map(([name]) => ({ name, label: name, verdict: "undecided" })),
      plan: {
        baselineDays: 28,
        needs: needs.map(([name, players]) => ({
          name,
          players,
          outcome: BUILT_IN_OUTCOMES.find((each) => each.name === name),
        })),
      },
    } as never);
    return [
      steps.map(({ players }) => players),
      guardrails.map((each) => (each.players && each.at ? each.at / DAY_MS : null)),
    ];
  };
  // Of 10,000 players and 100 more a day, half are 5,500 on day 10, and all are 12,000 on day 20.
  const running = { status: "running", percentage: 20, startedAt: day(-30) };
  expect(
    settled(
      [
        ["messages_per_session", 5_750],
        ["retention_d7", 13_000],
      ],
      running,
      2_000,
      8_000,
    ),
  ).toEqual([
    [5_500, 12_000],
    [15, 30 + 8],
  ]);
  const draft = { status: "draft", percentage: 50, startedAt: null };
  expect(
    settled(
      [
        ["messages_per_session", 5_750],
        ["retention_d7", 100_000],
      ],
      draft,
      0,
      10_000,
    ),
  ).toEqual([
    [5_500, 12_000],
    [10 + 28, null],
  ]);
});
