import { createHash } from "node:crypto";
import { randomExponential, randomLcg, randomNormal } from "d3-random";
import { totalOf } from "@/lib/state/weights";

const SEED = "shadowboard-demo-1";

export type Dice = {
  /** A UUID for whatever the dice were made for. */
  id: string;
  uniform: () => number;
  normal: (mean: number, sd: number) => number;
  exponential: (mean: number) => number;
  chance: (probability: number) => boolean;
  /** An index, drawn by weight. */
  choose: (weights: number[]) => number;
};

/** Each player and message has dice of its own, so the story is the same however its time is cut up. */
export function diceFor(subject: string): Dice {
  const digest = createHash("sha256").update(`${SEED}:${subject}`).digest("hex");
  const uniform = randomLcg(Number.parseInt(digest.slice(-8), 16));
  const gauss = randomNormal.source(uniform)();
  const wait = randomExponential.source(uniform)(1);
  return {
    id: digest.replace(/^(.{8})(.{4})(.{3})(.{3})(.{12}).*/, "$1-$2-4$3-8$4-$5"),
    uniform,
    normal: (mean, sd) => mean + sd * gauss(),
    exponential: (mean) => mean * wait(),
    chance: (probability) => uniform() < probability,
    choose: (weights): number => {
      let left = uniform() * totalOf(weights);
      return weights.findIndex((weight) => {
        left -= weight;
        return left <= 0;
      });
    },
  };
}
