import type { ReactNode } from "react";
import { messageHref } from "@/components/players/message-href";
import { Badge, type Tone } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { Panel } from "@/components/ui/panel";
import { Time } from "@/components/ui/time";
import { bossSentence } from "@/lib/players/answer";
import { type Boss, partingOf } from "@/lib/players/bosses";
import type { PlayerReport } from "@/lib/players/report";

const OUTCOMES: Record<Boss["outcome"], [label: string, tone: Tone]> = {
  premature: ["Premature", "bad"],
  missed: ["Missed", "warn"],
  early: ["Earlier", "neutral"],
  late: ["Later", "neutral"],
  together: ["Together", "good"],
  neither: ["Not reached", "neutral"],
};

function BossRow({ boss, report }: { boss: Boss; report: PlayerReport }): ReactNode {
  const [label, tone] = OUTCOMES[boss.outcome];
  const moment = partingOf(boss) ?? boss.bayesian;
  return (
    <li className="col-span-full grid grid-cols-subgrid items-start">
      <span>
        <Badge tone={tone}>{label}</Badge>
      </span>
      <p className="normal-nums">
        {bossSentence(boss)}{" "}
        {moment && (
          <Link href={messageHref(report, moment.id)} scroll={false} className="link">
            <Time at={moment.at} />
          </Link>
        )}
      </p>
    </li>
  );
}

export function BossesPanel({ report }: { report: PlayerReport }): ReactNode {
  return (
    <Panel
      title="Boss thresholds"
      summary="When the Bayesian scorer would have started each boss, and why."
      definition="Over the player's whole log. The metric named is the one whose difference, times its weight in the composite, did most to part the scorers at that message."
      empty={report.bosses.length === 0 && "No message has both composite scores and a known chapter."}
    >
      <ul className="grid grid-cols-[auto_1fr] gap-3">
        {report.bosses.map((boss) => (
          <BossRow key={boss.chapter} {...{ boss, report }} />
        ))}
      </ul>
    </Panel>
  );
}
