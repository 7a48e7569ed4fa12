import { Check, CircleDashed, X } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { VERDICT_LABELS } from "@/lib/labels";
import type { Verdict } from "@/lib/verdict";

const LOOKS = {
  pass: { tone: "good", Icon: Check },
  fail: { tone: "bad", Icon: X },
  undecided: { tone: "neutral", Icon: CircleDashed },
} as const;

export function VerdictBadge({ verdict, label }: { verdict: Verdict; label?: string }): ReactNode {
  const { tone, Icon } = LOOKS[verdict];
  return (
    <Badge tone={tone}>
      <Icon size={12} strokeWidth={2.5} />
      {label ?? VERDICT_LABELS[verdict]}
    </Badge>
  );
}
