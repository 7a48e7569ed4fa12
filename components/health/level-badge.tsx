import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import type { Level } from "@/lib/health/report";

const LOOKS: Record<Level, { tone: Tone; label: string }> = {
  critical: { tone: "bad", label: "Critical" },
  warning: { tone: "warn", label: "Warning" },
  unchecked: { tone: "neutral", label: "Not checked" },
  notice: { tone: "info", label: "Notice" },
  ok: { tone: "good", label: "Sound" },
};

export function LevelBadge({ level }: { level: Level }): ReactNode {
  return <Badge tone={LOOKS[level].tone}>{LOOKS[level].label}</Badge>;
}
