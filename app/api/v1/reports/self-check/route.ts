import { guardRoute } from "@/app/_guards/route";
import { selfCheck } from "@/server/rollouts/self-check";

export const GET = guardRoute("viewer", ({ context }) => selfCheck(context));
