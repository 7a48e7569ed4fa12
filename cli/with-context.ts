import { showProgress } from "@/cli/output";
import type { Context } from "@/server/context";
import { ensureDemo } from "@/server/demo/ensure-demo";
import { openContext } from "@/server/open-context";
import { prepareDatabase } from "@/server/prepare-database";
import { readSettings } from "@/server/settings";
import { syncSummaries } from "@/server/summaries/sync";

/** Opens the database as it is, and closes it when `use` ends. */
export async function withContext<Result>(use: (context: Context) => Promise<Result>): Promise<Result> {
  const context = await openContext(readSettings(process.env), "warn");
  try {
    return await use(context);
  } finally {
    await context.close();
  }
}

/** Migrates and syncs first. An empty embedded database gets the demo. */
export function withCurrentSummaries<Result>(use: (context: Context) => Promise<Result>): Promise<Result> {
  return withContext(async (context) => {
    await prepareDatabase(context);
    await ensureDemo(context, showProgress);
    await syncSummaries(context, { progress: showProgress });
    return use(context);
  });
}
