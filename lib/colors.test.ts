import { expect, test } from "vitest";
import { MOOD_GROUPS } from "@/lib/state/vocabulary";
import { cohortColor, moodColor } from "./colors";

test("the game's cohorts each have their own colour", () => {
  const cohorts = ["unassigned", "control", "bayesian_phase2", "bayesian_phase3", "bayesian_phase4"];
  expect(new Set(cohorts.map(cohortColor)).size).toBe(cohorts.length);
});

test("so does each mood", () => {
  expect(new Set(MOOD_GROUPS.map(moodColor)).size).toBe(MOOD_GROUPS.length);
});
