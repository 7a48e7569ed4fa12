import { z } from "zod";
import { guardRoute } from "@/app/_guards/route";
import { fields, listOf } from "@/lib/api/contract";
import { savedScenarios } from "@/server/tuning/saved-scenarios";

export const GET = guardRoute(
  "viewer",
  async ({ context }) => ({
    scenarios: await savedScenarios(context),
  }),
  {
    summary: "The saved scenarios",
    returns: fields({ scenarios: listOf({ name: z.string(), scenario: fields({}) }) }),
  },
);
