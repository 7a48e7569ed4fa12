import type { ReactNode } from "react";
import { Facts } from "@/components/ui/facts";
import { Panel } from "@/components/ui/panel";
import { formatAs, formatCount, formatPoints, plural } from "@/lib/format";
import { OUTCOME_LABELS } from "@/lib/rollouts/labels";
import type { Need, Plan } from "@/lib/rollouts/plan";

const DEFINITION =
  "The players, over all arms, with whom the sequential interval has an 80% chance to clear the margin if the arms are alike. It replays the last four weeks of the log for the spread, and takes the last two for new players.";

function summaryOf({ needs }: Plan): string {
  if (needs.some(({ players }) => players === null))
    return "The log holds too little to plan every guardrail.";
  const players = plural(Math.max(...needs.map((need) => need.players ?? 0)), "player");
  return needs.some(({ days }) => days === null)
    ? `A decision takes about ${players}, and this set-up does not reach them.`
    : `A decision takes about ${players} and ${plural(Math.max(...needs.map(({ days }) => days ?? 0)), "day")} at present traffic.`;
}

function describeNeed({ name, baseline, players, days, reason }: Need): string {
  if (players === null) return `Unknown: ${reason}`;
  const time = days === null ? "more than will enrol" : `about ${plural(days, "day")}`;
  return `${plural(players, "player")}, ${time} (now ${formatAs(OUTCOME_LABELS[name].format, baseline)})`;
}

/** `plan` is undefined while it loads, and null while the form is incomplete. */
export function PlanPanel({ plan }: { plan: Plan | null | undefined }): ReactNode {
  return (
    <Panel
      title="Planner"
      definition={DEFINITION}
      summary={plan && summaryOf(plan)}
      loading={plan === undefined}
      empty={plan === null && "Give a phase, a share and weights that add up to 100 to see the plan."}
    >
      {plan && (
        <Facts
          facts={[
            [
              "Eligible now",
              plural(plan.free, "player") +
                (plan.held > 0 ? `, and ${formatCount(plan.held)} more whom another phase holds` : ""),
            ],
            [
              "Enrolled at this share",
              `About ${formatCount(plan.atStart)}, and ${formatPoints(plan.perDay)} more a day`,
            ],
            ...plan.needs.map((need): [string, string] => [
              OUTCOME_LABELS[need.name].label,
              describeNeed(need),
            ]),
          ]}
        />
      )}
    </Panel>
  );
}
