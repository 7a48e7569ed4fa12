import type { Entries } from "@/lib/gates/entered-criteria";
import type { Criterion } from "@/lib/gates/report";
import { valueText } from "@/lib/gates/wording";

/** One line for each entered criterion whose value is no longer the one that was signed. */
export function entryChanges(signed: Criterion[], entries: Entries): string[] {
  return signed.flatMap((criterion) => {
    const value = entries[criterion.id]?.value ?? null;
    if (criterion.kind !== "entered" || value === criterion.value) return [];
    const [was, is] = [criterion.value, value].map((value) =>
      value === null ? "not recorded" : valueText({ ...criterion, value }),
    );
    return `${criterion.label}: ${was} → ${is}`;
  });
}
