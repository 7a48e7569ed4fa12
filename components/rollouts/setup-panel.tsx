import type { ReactNode } from "react";
import { Facts } from "@/components/ui/facts";
import { Panel } from "@/components/ui/panel";
import { Time } from "@/components/ui/time";
import type { Rollout } from "@/lib/rollouts/rollout";
import { describeArms, describeEligibility, describeReach } from "@/lib/rollouts/wording/lifecycle";

export function SetupPanel({ rollout, criteria }: { rollout: Rollout; criteria: string }): ReactNode {
  const { hypothesis, arms, splits, eligibility, percentage, autoRollback, salt, startedAt, endedAt } =
    rollout;
  const facts: [string, ReactNode][] = [
    ["Hypothesis", hypothesis && <span className="whitespace-pre-line">{hypothesis}</span>],
    [
      "Arms",
      describeArms(arms) +
        (splits.length === 0 ? " (taken as equal until someone declares the weights)" : ""),
    ],
    ["Judged by", criteria],
    ["Enrolment", describeReach(rollout)],
    ["Eligible", percentage > 0 && describeEligibility(eligibility)],
    ["On a critical alert", autoRollback ? "Rolls back by itself" : "Waits for a person"],
    ["Started", startedAt !== null && <Time at={startedAt} />],
    ["Ended", endedAt !== null && <Time at={endedAt} />],
    ["Salt", percentage > 0 && <code>{salt}</code>],
  ];
  return (
    <Panel title="Set-up">
      <Facts facts={facts.filter(([, value]) => value)} />
    </Panel>
  );
}
