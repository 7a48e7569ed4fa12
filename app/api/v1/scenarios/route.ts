import { guardRoute } from "@/app/_guards/route";
import { savedScenarios } from "@/server/tuning/saved-scenarios";

export const GET = guardRoute("viewer", async ({ context }) => ({
  scenarios: await savedScenarios(context),
}));
