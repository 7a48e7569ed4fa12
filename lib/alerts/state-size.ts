import { type Evaluation, stateAgainst } from "@/lib/alerts/alert";
import { formatPoints, formatTick } from "@/lib/format";
import type { Limits } from "@/lib/gates/limits";
import { viewHref } from "@/lib/view";

const KB = 1024;

export function stateSizeReading(largestBytes: number, { alertStateKb }: Limits): Evaluation {
  const maxBytes = Math.floor(alertStateKb * KB);
  return {
    condition: "state-size",
    level: "warning",
    title: `A state above ${formatTick("number", alertStateKb)} KB`,
    href: viewHref("/players", { minBytes: maxBytes + 1 }),
    limit: "alertStateKb",
    threshold: maxBytes,
    value: largestBytes,
    state: stateAgainst(largestBytes, maxBytes),
    detail: `The largest state is ${formatPoints(largestBytes / KB)} KB.`,
  };
}
