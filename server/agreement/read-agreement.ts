import { SUMMARY_PARTS, summariseAgreement } from "@/lib/agreement/summary";
import { bucketsOf, type Period } from "@/lib/time/period";
import type { Filters } from "@/lib/view";
import type { Context } from "@/server/context";
import { readSlices } from "@/server/summaries/slice-cache";

/** Every metric's figures, the thresholds and the trend. */
export async function readAgreement(
  context: Context,
  period: Period,
  { chapter, cohort, metric = "composite" }: Filters,
): Promise<ReturnType<typeof summariseAgreement>> {
  const slices = await readSlices(context, period, SUMMARY_PARTS);
  return summariseAgreement(slices, { chapter, cohort }, bucketsOf(period, context.now()), metric);
}
