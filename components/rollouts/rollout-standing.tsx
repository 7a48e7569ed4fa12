import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Tabs } from "@/components/ui/tabs";
import { Time } from "@/components/ui/time";
import { plural } from "@/lib/format";
import { type RolloutReport, strayPlayers } from "@/lib/rollouts/report";
import { hasEnded, type RolloutStatus, rolloutHref } from "@/lib/rollouts/rollout";
import { describeOtherAttempts, describeReach, STATUS_LABELS } from "@/lib/rollouts/wording/lifecycle";
import { formatPeriod } from "@/lib/time/format";
import { viewHref } from "@/lib/view";

const STATUS_TONES: Record<RolloutStatus, Tone> = {
  draft: "neutral",
  running: "info",
  paused: "warn",
  rolled_back: "bad",
  concluded: "good",
};

export function StatusBadge({ status }: { status: RolloutStatus }): ReactNode {
  return <Badge tone={STATUS_TONES[status]}>{STATUS_LABELS[status]}</Badge>;
}

export function RolloutDetail({
  report: { rollout, arms, window, frozenAt, gate, status },
}: {
  report: RolloutReport;
}): ReactNode {
  const players = arms.reduce((sum, arm) => sum + arm.players, 0);
  return (
    <>
      {hasEnded(rollout) && rollout.origin === "shadowboard" && "Ended at "}
      {describeReach(rollout)}
      {window && ` · ${plural(players, "player")} · ${formatPeriod(window)} (${status.timeZone})`}
      {gate && window && (
        <>
          {" · "}
          <Link href={`/gates/${gate.gate}`} className="link">
            Gate {gate.gate}: {gate.verdict}
          </Link>
        </>
      )}
      {hasEnded(rollout) &&
        (frozenAt === null ? (
          " · Results freeze once the summaries catch up"
        ) : (
          <>
            {" "}
            · Results frozen <Time at={frozenAt} />
          </>
        ))}
    </>
  );
}

export function RolloutNotices({ report }: { report: RolloutReport }): ReactNode {
  const { rollout, attempts, checks, inOtherAttempts } = report;
  const strays = strayPlayers(report);
  const tabs = Array.from({ length: attempts }, (_, index) => ({
    label: `Attempt ${index + 1}`,
    href: viewHref(rolloutHref(rollout.phase), { attempt: index + 1 < attempts ? index + 1 : null }),
    current: index + 1 === rollout.attempt,
  }));
  return (
    <>
      {attempts > 1 && <Tabs label="Attempts" tabs={tabs} />}
      {inOtherAttempts.length > 0 && (
        <Notice title="The phase has other players.">{describeOtherAttempts(inOtherAttempts)}</Notice>
      )}
      {strays > 0 && (
        <Notice
          tone="bad"
          title={`Since the roll-back, the game has put ${plural(strays, "player")} in a treatment.`}
        >
          Stop the game's own assignment, then roll back again.
        </Notice>
      )}
      {checks
        .filter(({ level }) => level === "blocking" || level === "warning")
        .map(({ id, title, detail }) => (
          <Notice key={id} tone="warn" title={title}>
            {detail}
          </Notice>
        ))}
    </>
  );
}
