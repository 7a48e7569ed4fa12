import clsx from "clsx";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { VerdictBadge } from "@/components/ui/verdict-badge";
import { STATUS_LABELS } from "@/lib/rollouts/wording/lifecycle";
import type { ProjectStatus } from "@/lib/status/report";

export function Phases({ project: { gates, rollouts } }: { project: ProjectStatus }): ReactNode {
  return (
    <ol aria-label="Phases" className="grid grid-cols-2 gap-2 lg:grid-cols-4 print:grid-cols-4">
      {gates.map(({ gate, name, position, verdict, checks, decision }) => {
        const rollout = rollouts.find(({ phase }) => phase === gate);
        const isPresent = position === "present";
        return (
          <li key={gate} aria-current={isPresent ? "step" : undefined} className="flex">
            <Link
              href={`/gates/${gate}`}
              className={clsx(
                "card flex grow flex-col gap-1.5 px-4 py-3 hover:bg-subtle",
                isPresent && "outline-2 outline-accent -outline-offset-1",
              )}
            >
              <span className="flex flex-wrap items-center justify-between gap-x-2 font-semibold">
                {gate}. {name}
                {isPresent && <Badge tone="info">Now deciding</Badge>}
                {position === "done" && <Badge>{decision ? "Signed" : "Done"}</Badge>}
              </span>
              {gate > 1 && !rollout ? (
                <span className="text-muted text-xs">Not begun</span>
              ) : (
                <span className="flex flex-wrap items-center gap-x-2 gap-y-1 text-muted text-xs">
                  <VerdictBadge verdict={verdict} />
                  {checks.pass} of {checks.pass + checks.fail + checks.undecided} pass
                  {rollout && ` · ${STATUS_LABELS[rollout.status]}`}
                </span>
              )}
            </Link>
          </li>
        );
      })}
    </ol>
  );
}
