import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { CohortName } from "@/components/rollouts/cohort-name";
import { StatusBadge } from "@/components/rollouts/rollout-standing";
import { Link } from "@/components/ui/link";
import { cohortColor } from "@/lib/colors";
import { formatCount } from "@/lib/format";
import type { CohortSize } from "@/lib/rollouts/lifecycle/attempts";
import type { RolloutEntry } from "@/lib/rollouts/report";
import { rolloutHref } from "@/lib/rollouts/rollout";
import { describeOtherAttempts, describeReach } from "@/lib/rollouts/wording/lifecycle";

function Sizes({ present }: { present: CohortSize[] }): ReactNode {
  return (
    <div className="flex flex-col gap-2">
      <div aria-hidden="true" className="flex h-2 gap-0.5">
        {present.map(({ cohort, players }) => (
          <div
            key={cohort}
            className="min-w-1 rounded-xs"
            style={{ flexGrow: players, background: cohortColor(cohort) }}
          />
        ))}
      </div>
      <ul aria-label="Players in each cohort now" className="flex flex-wrap gap-x-5 gap-y-1">
        {present.map(({ cohort, players }) => (
          <li key={cohort}>
            <CohortName cohort={cohort} /> <span className="font-medium">{formatCount(players)}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}

export function RolloutCard({
  entry: { rollout, advice, schedule },
  present,
}: {
  entry: RolloutEntry;
  present: CohortSize[];
}): ReactNode {
  const own = present.filter(({ attempt }) => attempt === rollout.attempt);
  const others = describeOtherAttempts(present.filter(({ attempt }) => attempt !== rollout.attempt));
  return (
    <section className="card wrap-anywhere relative flex flex-col gap-3 p-4 hover:border-line-strong">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <h2 className="font-semibold text-base">
          <Link href={rolloutHref(rollout.phase)} className="after:absolute after:inset-0">
            Phase {rollout.phase}
          </Link>
        </h2>
        <StatusBadge status={rollout.status} />
        <span className="grow text-muted">{describeReach(rollout)}</span>
        <ChevronRight size={16} className="text-muted" />
      </div>
      <div>
        <p className="font-medium">{advice.sentence}</p>
        {schedule && <p>{schedule.answer}</p>}
        {rollout.hypothesis && <p className="line-clamp-2 text-muted">{rollout.hypothesis}</p>}
      </div>
      {own.length > 0 && <Sizes present={own} />}
      {others && <p className="text-muted">{others}</p>}
    </section>
  );
}
