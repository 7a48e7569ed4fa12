import { CircleAlert, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { Level } from "@/lib/alerts/alert";
import { humanize } from "@/lib/labels";

export function LevelBadge({ level }: { level: Level }): ReactNode {
  const Icon = level === "critical" ? CircleAlert : TriangleAlert;
  return (
    <Badge tone={level === "critical" ? "bad" : "warn"}>
      <Icon size={12} />
      {humanize(level)}
    </Badge>
  );
}
