import type { ReactNode } from "react";
import { activeHref } from "@/components/population/links";
import { Stat, StatRow } from "@/components/ui/stat";
import { formatCount, formatShare, plural } from "@/lib/format";
import type { PopulationReport } from "@/lib/population/report";
import { HIGH_TENSION } from "@/lib/state/vocabulary";
import { quotient } from "@/lib/stats/quotient";

export function PopulationStats({ report }: { report: PopulationReport }): ReactNode {
  const { players, measures } = report;
  const ofPlayers = (count: number): string | undefined =>
    players > 0 ? `${formatShare(quotient(count, players))} of active players` : undefined;
  return (
    <StatRow>
      <Stat
        label="Active players"
        value={players}
        format="count"
        href={activeHref(report)}
        note={`of ${plural(report.states, "player")} with a state, ${formatCount(report.archived)} of them archived`}
        definition="Their state was updated within the window and is not archived. An archived player who wrote a message in the window has come back, and counts."
      />
      <Stat
        label="Average composite"
        value={measures.composite.mean}
        format="points"
        href={activeHref(report, { measure: "composite", sort: "composite" })}
        definition="The mean over players of 30% intimacy, 25% passion, 25% trust and 20% secureness, each the mean of its posterior."
        note={`over ${plural(measures.composite.players, "player")}`}
      />
      <Stat
        label="High tension"
        value={report.highTension}
        format="count"
        href={activeHref(report, { tension: "high", sort: "tension" })}
        note={ofPlayers(report.highTension)}
        definition={`Tension is above ${HIGH_TENSION}, so a boss encounter is near.`}
      />
      <Stat
        label="Over the safety limit"
        value={report.overSafetyLimit}
        format="count"
        href={activeHref(report, { safety: "over", sort: "negative" })}
        note={ofPlayers(report.overSafetyLimit)}
        definition="More than a quarter of the player's recent messages were negative in tone."
      />
      <Stat
        label="Damaged states"
        value={report.damaged}
        format="count"
        href={activeHref(report, { state: "damaged" })}
        note={report.damaged > 0 && "Only their unusable values are left out"}
        definition="The document holds a value that cannot be used, such as text where a number belongs. An absent section is normal, and is no damage."
      />
    </StatRow>
  );
}
