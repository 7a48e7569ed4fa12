import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import type { DecisionRecord } from "@/lib/decisions/record";
import { viewHref } from "@/lib/view";

/** The one part of a record's page that speaks of the present. */
export function StandingNotice({ record: { standing, report } }: { record: DecisionRecord }): ReactNode {
  const { changes, unchecked } = standing;
  if (changes.length === 0)
    return (
      <Notice tone={unchecked ? "info" : "good"}>
        {unchecked
          ? `${unchecked} The record keeps its figures.`
          : "Neither the data nor the limits have changed since this was signed."}
      </Notice>
    );
  const { gate, filters, coverage } = report;
  const sameDays = gate === 1 && coverage ? { range: null, from: coverage.from, to: coverage.to } : {};
  return (
    <Notice tone="warn" title="Outdated: these changed after the signing">
      <ul className="list-disc pl-4">
        {changes.map((change) => (
          <li key={change}>{change}</li>
        ))}
      </ul>
      {unchecked && <p>{unchecked}</p>}
      <Link href={viewHref(`/gates/${gate}`, filters, sameDays)} className="link print:hidden">
        See the gate as it stands now
      </Link>
    </Notice>
  );
}
