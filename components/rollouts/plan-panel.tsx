import type { ReactNode } from "react";
import { Facts } from "@/components/ui/facts";
import { Panel } from "@/components/ui/panel";
import { formatAs, formatCount, formatPoints, plural } from "@/lib/format";
import { changeFormat, traitsOf } from "@/lib/rollouts/outcomes";
import type { Need, Plan } from "@/lib/rollouts/plan";
import { describeDays, OUT_OF_REACH_DAYS } from "@/lib/rollouts/verdicts/needed";

const DEFINITION =
  "The players, over all arms, with whom the sequential interval has an 80% chance to clear the margin if the arms are alike. It replays the last four weeks of the log for the spread, capped and adjusted as the results are, and takes the last two for new players.";

function summaryOf({ needs }: Plan): string {
  const known = needs.filter((need) => need.players !== null);
  if (known.length < needs.length) return "The log holds too little to plan every guardrail.";
  const players = plural(Math.max(...known.map((need) => need.players)), "player");
  const days = Math.max(...known.map((need) => need.days ?? Number.POSITIVE_INFINITY));
  const time = Number.isFinite(days)
    ? `which is about ${describeDays(days)} at present traffic`
    : "more than will enrol";
  const advice = days > OUT_OF_REACH_DAYS ? " Enrol more players, or agree on wider margins first." : "";
  return `If the treatment changes nothing, a decision takes about ${players}, ${time}.${advice}`;
}

function describeNeed(need: Need): ReactNode {
  if (need.players === null) return `Unknown: ${need.reason}`;
  const { outcome, baseline, players, days, inFourWeeks } = need;
  return (
    <>
      {plural(players, "player")}, {days === null ? "more than will enrol" : `about ${describeDays(days)}`}
      <p className="text-muted text-xs">
        It is {formatAs(traitsOf(outcome).format, baseline)} now.{" "}
        {inFourWeeks === null
          ? "Four weeks are too few to rule out a drop of any size."
          : `Four weeks can rule out a change worse than ${formatAs(changeFormat(outcome), inFourWeeks)}.`}
      </p>
    </>
  );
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
                (plan.held > 0
                  ? `, and ${formatCount(plan.held)} more who are in another phase, or were rolled back from one`
                  : ""),
            ],
            [
              "Enrolled at this share",
              `About ${formatCount(plan.atStart)}, and ${formatPoints(plan.perDay)} more a day`,
            ],
            ...plan.needs.map((need): [string, ReactNode] => [need.outcome.label, describeNeed(need)]),
          ]}
        />
      )}
    </Panel>
  );
}
