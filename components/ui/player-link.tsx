import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { shortId } from "@/lib/format";

export function PlayerLink({ id, href = `/players/${id}` }: { id: string; href?: string }): ReactNode {
  return (
    <Link href={href} className="link font-mono text-xs">
      {shortId(id)}
    </Link>
  );
}
