"use server";

import { redirect } from "next/navigation";
import { after } from "next/server";
import { guardAction } from "@/app/_guards/action";
import { forgetSchema, resetSchema, restoreSchema } from "@/lib/erasure/erasure";
import { forgetPlayer } from "@/server/erasure/forget";
import { resetState, restoreState } from "@/server/erasure/reset-state";
import { syncSummaries } from "@/server/summaries/sync";

export const resetAction = guardAction("admin", resetSchema, (input, { context, actor }) =>
  resetState(context, input, actor.name),
);

export const restoreAction = guardAction("admin", restoreSchema, (input, { context, actor }) =>
  restoreState(context, input, actor.name),
);

export const forgetAction = guardAction(
  "admin",
  forgetSchema,
  async (input, { context, actor }): Promise<undefined> => {
    await forgetPlayer(context, input, actor.name);
    after(() => syncSummaries(context));
    redirect("/players");
  },
);
