"use client";

import type { ReactNode } from "react";
import { useDisplay } from "@/components/ui/display";
import { Facts } from "@/components/ui/facts";
import { Panel } from "@/components/ui/panel";
import { formatCount, plural } from "@/lib/format";
import { asList } from "@/lib/phrases";
import { formatPercent } from "@/lib/rollouts/wording/lifecycle";
import type { Forecast, Settlement } from "@/lib/schedules/forecast";
import { formatDate } from "@/lib/time/format";

const DEFINITION =
  "When each guardrail has the players with whom its interval has an 80% chance to clear the margin, if the arms are alike and no step is held. It replays the last four weeks of the log for the spread, and takes the last two for new players.";

function describe(settlement: Settlement, madeAt: number, timeZone: string): string {
  if (settlement.verdict !== "undecided")
    return `It ${settlement.verdict === "pass" ? "passes" : "fails"} already.`;
  if (settlement.players === null) return `Unknown: ${settlement.reason}.`;
  const { at, players } = settlement;
  const needs = `If the treatment changes nothing, it takes about ${plural(players, "player")}`;
  if (at === null) return `${needs}, more than this schedule enrols in two years.`;
  return at <= madeAt
    ? `${needs}, and has them. It is still undecided, so its results are the better guide.`
    : `${needs}, and should be settled around ${formatDate(at, timeZone)}.`;
}

function summaryOf({ guardrails, madeAt }: Forecast, timeZone: string): string {
  const open = guardrails.filter(({ verdict }) => verdict === "undecided");
  if (open.length === 0) return "Every guardrail is settled.";
  const known = open.filter((settlement) => settlement.players !== null);
  const last = Math.max(...known.map(({ at }) => at ?? Number.POSITIVE_INFINITY));
  if (last === Number.POSITIVE_INFINITY)
    return "If the treatment changes nothing, this schedule does not enrol enough players to settle every guardrail. Widen the eligibility or the margins.";
  if (known.length < open.length) return "The log holds too little to plan every guardrail.";
  return last <= madeAt
    ? "Enough players are enrolled to settle every guardrail if the treatment changes nothing."
    : `If the treatment changes nothing, every guardrail should be settled around ${formatDate(last, timeZone)}.`;
}

/** The planner of a rollout that has a schedule. */
export function ForecastPanel({ forecast }: { forecast: Forecast }): ReactNode {
  const { timeZone } = useDisplay();
  const { steps, guardrails, madeAt } = forecast;
  const sizes = steps.map(
    ({ players, percentage }) => `${formatCount(players)} at ${formatPercent(percentage)}`,
  );
  return (
    <Panel title="Planner" definition={DEFINITION} summary={summaryOf(forecast, timeZone)}>
      <Facts
        facts={[
          ["Players after each step", `About ${asList(sizes)}`],
          ...guardrails.map((settlement): [string, ReactNode] => [
            settlement.label,
            describe(settlement, madeAt, timeZone),
          ]),
        ]}
      />
    </Panel>
  );
}
