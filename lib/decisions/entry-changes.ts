import type { Criterion } from "@/lib/gates/report";
import { valueText } from "@/lib/gates/wording";

/**
 * One line for each entered criterion that is no longer as it was signed. A signal moves on with every batch, so it
 * counts as changed only once its verdict has.
 */
export function entryChanges(signed: Criterion[], present: Criterion[]): string[] {
  return present.flatMap((now) => {
    const then = signed.find(({ id, kind }) => id === now.id && kind === "entered");
    if (!then) return [];
    const isFed = then.source === "signal" && now.source === "signal";
    if (isFed ? then.verdict === now.verdict : then.value === now.value) return [];
    const [was, is] = [then, now].map((each) => (each.value === null ? "not recorded" : valueText(each)));
    return `${then.label}: ${was} → ${is}`;
  });
}
