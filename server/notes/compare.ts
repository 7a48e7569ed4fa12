import { describeChanges } from "@/lib/comparison/comparison";
import { type NoteReport, windowsAround } from "@/lib/notes/windows";
import type { Filters } from "@/lib/view";
import { compareWindows } from "@/server/comparison/compare";
import { type Context, clockOf } from "@/server/context";
import { cachedReport } from "@/server/copy/cache";

const NAMES = {
  before: "from the days before this note",
  after: "since this note",
  change: "after this note",
};

/** The `days` before a moment against the `days` after it. */
export function compareAround(
  context: Context,
  at: number,
  days: number,
  filters: Filters,
): Promise<NoteReport> {
  return cachedReport(context, ["around", at, days, filters], async (sources) => {
    const comparison = await compareWindows(sources, windowsAround(at, days, clockOf(context)), filters);
    return { status: sources.status, answer: describeChanges(comparison, NAMES), ...comparison };
  });
}
