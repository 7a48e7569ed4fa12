import { expect, test } from "vitest";
import { stepSchema } from "@/lib/rollouts/lifecycle/inputs";
import { arms, definition } from "@/testing/rollout-game";

const create = (fields) => stepSchema.safeParse({ kind: "create", phase: "3", ...definition(fields) });

test.each([
  [{ arms: arms({ control: 50, treatment: 40 }) }, "arms.1.weight", "the weights add up to 90, not 100"],
  [{ arms: arms({ control: 50, ["x".repeat(21)]: 50 }) }, "arms.1.cohort", "has 21 characters"],
  [{ arms: arms({ control: 50, Control: 50 }) }, "arms.1.cohort", "another arm has this name"],
  [{ arms: arms({ a: 50, b: 50 }) }, "arms.0.cohort", "must be named control"],
  [{ arms: arms({ control: 50, unassigned: 50 }) }, "arms.1.cohort", "players who have no cohort"],
  [{ arms: arms({ control: 100, treatment: 0 }) }, "arms.1.weight", "from 0.01 to 100"],
  [{ percentage: "150" }, "percentage", "from 0.01 to 100"],
  [{ hypothesis: " " }, "hypothesis", "say what you expect"],
])("%j gets an error at %s", (fields, field, message) => {
  const issues = create(fields).error.issues.map((issue) => [issue.path.join("."), issue.message]);
  expect(issues).toEqual([[field, expect.stringContaining(message)]]);
});

test("thirds, a percent sign and a name of twenty emoji pass, and control comes first", () => {
  const { data } = create({
    percentage: "12.5 %",
    arms: arms({ a: 33.3, ["🎲".repeat(20)]: 33.3, control: 33.3 }),
  });
  expect(data).toMatchObject({ percentage: 12.5, arms: [{ cohort: "control" }, { cohort: "a" }, {}] });
});
