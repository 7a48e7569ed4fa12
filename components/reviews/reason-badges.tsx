import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { humanize } from "@/lib/labels";
import type { Reason, ReviewCase } from "@/lib/reviews/case";
import { REASON_LABELS } from "@/lib/reviews/wording";

export function reasonLabel(reason: Reason, { disagreement }: ReviewCase): string {
  return reason === "threshold" && disagreement
    ? `${humanize(disagreement)} threshold`
    : REASON_LABELS[reason];
}

const TONES = { threshold: "warn", divergence: "info", random: "neutral" } as const;

export function ReasonBadges({ item }: { item: ReviewCase }): ReactNode {
  return (
    <span className="inline-flex gap-1">
      {item.reasons.map((reason) => (
        <Badge key={reason} tone={TONES[reason]}>
          {reasonLabel(reason, item)}
        </Badge>
      ))}
      {item.retired && <Badge tone="bad">Retired</Badge>}
    </span>
  );
}
