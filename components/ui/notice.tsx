import clsx from "clsx";
import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { TONE_CLASSES } from "@/components/ui/badge";

const ICONS = { info: Info, good: CircleCheck, warn: TriangleAlert, bad: CircleAlert };

type Props = { tone?: keyof typeof ICONS; title?: string; children?: ReactNode };

export function Notice({ tone = "info", title, children }: Props): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div
      role={tone === "bad" ? "alert" : "status"}
      className={clsx("flex gap-2.5 rounded-lg px-3.5 py-2.5", TONE_CLASSES[tone])}
    >
      <Icon size={16} className="mt-0.5 shrink-0" />
      <div className="wrap-anywhere min-w-0 grow text-ink">
        {title && <p className="font-medium">{title}</p>}
        {children}
      </div>
    </div>
  );
}
