import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { formatCount } from "@/lib/format";

/** How many messages had no usable value. */
export function LeftOut({ count, href }: { count: number; href: string }): ReactNode {
  if (count === 0) return "none left out";
  return (
    <Link href={href} className="link">
      {formatCount(count)} left out
    </Link>
  );
}
