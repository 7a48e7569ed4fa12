import { CircleAlert, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";

const LOOKS = {
  critical: { tone: "bad", label: "Critical", Icon: CircleAlert },
  blocking: { tone: "bad", label: "No verdict", Icon: CircleAlert },
  warning: { tone: "warn", label: "Warning", Icon: TriangleAlert },
  unchecked: { tone: "neutral", label: "Not checked" },
  notice: { tone: "info", label: "Notice" },
  ok: { tone: "good", label: "Fine" },
} as const;

/** How grave an alert or a health check is. */
export function LevelBadge({ level }: { level: keyof typeof LOOKS }): ReactNode {
  const { tone, label, Icon }: { tone: Tone; label: string; Icon?: LucideIcon } = LOOKS[level];
  return (
    <Badge tone={tone}>
      {Icon && <Icon size={12} />}
      {label}
    </Badge>
  );
}
