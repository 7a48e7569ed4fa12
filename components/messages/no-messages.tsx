import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { Panel } from "@/components/ui/panel";
import type { Status } from "@/lib/summaries/status";
import { formatDate } from "@/lib/time/format";

export function UntilData(): ReactNode {
  return (
    <>
      Figures appear here once the game writes its tables, or you{" "}
      <Link href="/import" className="link">
        import a file
      </Link>
      .
    </>
  );
}

function advice({ oldestAt, newestAt, backfill, timeZone }: Status): ReactNode {
  if (backfill) return "The log is still being read. Figures appear here as it goes.";
  if (oldestAt && newestAt) {
    const [first, last] = [oldestAt, newestAt].map((at) => formatDate(Date.parse(at), timeZone));
    return `The log runs from ${first} to ${last}. Try other days or fewer filters.`;
  }
  return (
    <>
      The shadow log is empty. <UntilData />
    </>
  );
}

/** In place of a page of empty charts. */
export function NoMessages({ status }: { status: Status }): ReactNode {
  return <Panel title="Nothing to show" empty={advice(status)} />;
}
