import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { shortId } from "@/lib/format";
import { playerHref } from "@/lib/players/href";

export function PlayerLink({ id, href = playerHref(id) }: { id: string; href?: string }): ReactNode {
  return (
    <Link href={href} className="link font-mono text-xs">
      {shortId(id)}
    </Link>
  );
}
