import type { ReactNode } from "react";
import { LevelBadge } from "@/components/ui/level-badge";
import { Link } from "@/components/ui/link";
import { Panel } from "@/components/ui/panel";
import type { Section } from "@/lib/status/document";

export function StatementsPanel({ section: { title, statements, empty } }: { section: Section }): ReactNode {
  return (
    <Panel title={title}>
      {statements.length === 0 ? (
        <p className="text-muted">{empty}</p>
      ) : (
        <ul className="flex flex-col gap-2 normal-nums print:gap-1">
          {statements.map(({ text, href, level }, index) => (
            <li key={index} className="wrap-anywhere flex items-start gap-2">
              {level && <LevelBadge level={level} />}
              <Link href={href} className="hover:text-accent hover:underline">
                {text}
              </Link>
            </li>
          ))}
        </ul>
      )}
    </Panel>
  );
}
