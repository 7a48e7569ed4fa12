import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { formatCount, plural } from "@/lib/format";
import { messagesHref } from "@/lib/messages/selection";
import type { Filters } from "@/lib/view";

type Props = { filters: Filters; show: "excluded" | "excludedLatency"; unusable: number; repeats: number };

/** How many messages had no usable value, and how many rows were retried writes. */
export function LeftOut({ filters, show, unusable, repeats }: Props): ReactNode {
  if (unusable + repeats === 0) return "none left out";
  return (
    <>
      {unusable > 0 && (
        <Link href={messagesHref(filters, { show })} className="link">
          {formatCount(unusable)} left out
        </Link>
      )}
      {unusable > 0 && repeats > 0 && ", "}
      {repeats > 0 && (
        <Link href={messagesHref(filters, { show: "repeats" })} className="link">
          {plural(repeats, "retried write")} not counted
        </Link>
      )}
    </>
  );
}
