import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { Time } from "@/components/ui/time";
import { DECISION_LABELS, type DecisionRecord, recordHref } from "@/lib/decisions/record";

export function RecordLine({ record }: { record: DecisionRecord }): ReactNode {
  const { id, decision, signedBy, signedAt, reason, report, standing } = record;
  return (
    <div className="flex items-center justify-between gap-4 border-t px-4 py-2.5">
      <div className="min-w-0">
        <p className="wrap-anywhere">
          <Link href={recordHref(id)} className="link font-medium">
            Signed: {DECISION_LABELS[decision]}
          </Link>{" "}
          <span className="text-muted">
            by {signedBy}, <Time at={signedAt} />, when the verdict was “{report.verdict}”
          </span>
        </p>
        <p className="truncate text-muted text-xs">{reason}</p>
      </div>
      {standing.changes.length > 0 && <Badge tone="warn">Outdated</Badge>}
    </div>
  );
}
