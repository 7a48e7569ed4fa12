import { summariseAgreement } from "@/lib/agreement/summary";
import { playerSheets } from "@/lib/summaries/sheets";
import { bucketsOf, type Period } from "@/lib/time/period";
import type { Filters } from "@/lib/view";
import type { Context } from "@/server/context";
import { oneCopy } from "@/server/one-copy";
import { readMerged } from "@/server/summaries/merged-slices";
import { readSlices } from "@/server/summaries/slice-cache";

/** Every metric's figures, the thresholds and the trend. */
async function read(
  context: Context,
  period: Period,
  { chapter, cohort, metric = "composite" }: Filters,
): Promise<ReturnType<typeof summariseAgreement>> {
  const [slices, hourly] = await Promise.all([
    readMerged(context, period, ["moments", ...playerSheets(metric)]),
    readSlices(context, period, ["hours"]),
  ]);
  return summariseAgreement(slices, hourly, { chapter, cohort }, bucketsOf(period, context.now()), metric);
}

export const readAgreement = oneCopy("readAgreement", read);
