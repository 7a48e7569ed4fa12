import type { ReactNode } from "react";
import { WithCode } from "@/components/health/with-code";
import { LevelBadge } from "@/components/ui/level-badge";
import { Panel } from "@/components/ui/panel";
import { PanelData } from "@/components/ui/panel-data";
import { type Check, isFinding } from "@/lib/health/report";

/** Shows the checks that found nothing. Its download holds every check. */
export function OtherChecks({ checks }: { checks: Check[] }): ReactNode {
  const rows = checks.map(({ title, level, summary }) => [title, level, summary]);
  return (
    <Panel title="Checks with no finding" flush>
      <PanelData label="Health checks" rows={[["Check", "Level", "Result"], ...rows]} />
      <ul>
        {checks
          .filter((check) => !isFinding(check))
          .map(({ id, title, level, summary }) => (
            <li
              key={id}
              className="grid grid-cols-[1fr_auto] gap-x-4 border-t px-4 py-2 md:grid-cols-[14rem_1fr_auto]"
            >
              <span className="font-medium">{title}</span>
              <div className="col-span-full row-start-2 text-muted md:col-span-1 md:row-start-auto">
                <WithCode text={summary} />
              </div>
              <LevelBadge level={level} />
            </li>
          ))}
      </ul>
    </Panel>
  );
}
