import { guardRoute } from "@/app/_guards/route";
import { count, fields, listOf } from "@/lib/api/contract";
import { selfCheck } from "@/server/rollouts/self-check";

export const GET = guardRoute("viewer", ({ context }) => selfCheck(context), {
  summary: "How often the rollout statistics see a difference between random halves of the players",
  returns: fields({ players: count, splits: count, outcomes: listOf({}) }),
});
