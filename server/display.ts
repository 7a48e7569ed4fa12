import { datasetOrigin } from "@/db/dataset";
import type { Context } from "@/server/context";

export async function isSimulated(context: Context): Promise<boolean> {
  return (await context.db.read("dataset origin", datasetOrigin)) === "demo";
}
