import fc from "fast-check";
import { expect, test } from "vitest";
import { assignedCohort, draw } from "@/lib/rollouts/lifecycle/assignment";
import { equalArms } from "@/lib/rollouts/rollout";

const rollout = {
  salt: "example",
  percentage: 57,
  arms: [
    { cohort: "control", weight: 70 },
    { cohort: "bayesian_phase3", weight: 30 },
  ],
};

// The vectors in docs/rollouts.md. Python: hashlib.sha256(f"example:{purpose}:{id}".encode()).hexdigest()[:8]
test.each([
  ["3f2b8c1e-5a47-4d09-9c3e-7b1a6e0d2f58", 0x9114ac2e, 0xb936e132, "bayesian_phase3"],
  ["00000000-0000-4000-8000-000000000001", 0x4a3f7abb, 0xb08f4009, "control"],
  ["00000000-0000-4000-8000-000000000002", 0x92f5069a, 0xc328a776, null],
  ["ffffffff-ffff-4fff-bfff-ffffffffffff", 0x5c944979, 0xfb48542a, "bayesian_phase3"],
])("%s is assigned as the test vectors say, in either letter case", (id, exposure, arm, cohort) => {
  expect([draw("example", "exposure", id), draw("example", "arm", id)]).toEqual([
    exposure / 2 ** 32,
    arm / 2 ** 32,
  ]);
  expect([assignedCohort(rollout, id), assignedCohort(rollout, id.toUpperCase())]).toEqual([cohort, cohort]);
});

test("a higher percentage keeps every enrolled player's arm, and 100 enrols everyone", () => {
  const arms = equalArms(["control", "a", "b"]);
  fc.assert(
    fc.property(fc.uuid(), fc.string(), fc.integer({ min: 1, max: 99 }), (id, salt, percentage) => {
      const final = assignedCohort({ salt, arms, percentage: 100 }, id);
      expect(final).not.toBeNull();
      expect([null, final]).toContain(assignedCohort({ salt, arms, percentage }, id));
    }),
  );
});
