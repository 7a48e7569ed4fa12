import { sum } from "d3-array";
import { ask } from "@/db/copy/ask";
import { countCovered } from "@/db/exclusions/covered";
import { listExclusions } from "@/db/exclusions/rules";
import type { ExclusionsReport } from "@/lib/exclusions/exclusion";
import { formatShare, plural } from "@/lib/format";
import { EVERY_ROW } from "@/lib/query/view";
import type { Context } from "@/server/context";
import { cachedReport } from "@/server/copy/cache";

export function exclusionsReport(context: Context): Promise<ExclusionsReport> {
  return cachedReport(context, ["exclusions"], async ({ copy, status }) => {
    const listed = await context.db.read("exclusions", listExclusions);
    const [covered, counts] = await Promise.all([
      countCovered(
        copy,
        listed.filter(({ withdrawnAt }) => withdrawnAt === null),
      ),
      ask(copy, { view: EVERY_ROW, by: ["excluded"], aggregates: ["messages"] }),
    ]);
    const [excluded, all] = [
      sum(counts, (row) => (row.excluded ? row.messages : 0)),
      sum(counts, (row) => row.messages),
    ];
    const rules = status.exclusions.length;
    return {
      answer:
        rules === 0
          ? "Nothing is excluded, so every figure covers the whole log."
          : `${plural(rules, "exclusion leaves", "exclusions leave")} ${plural(excluded, "message")} out of every figure, which is ${formatShare(excluded / (all || 1))} of the log.`,
      status,
      messages: { excluded, all },
      exclusions: listed.map((each) => ({
        ...each,
        messages: each.withdrawnAt === null ? (covered.get(each.id) ?? 0) : null,
      })),
    };
  });
}
