import type { ReactNode } from "react";
import { ShareBars } from "@/components/charts/share-bars";
import { activeHref } from "@/components/population/links";
import { Link } from "@/components/ui/link";
import { Panel } from "@/components/ui/panel";
import { TONE_COLORS } from "@/lib/colors";
import { plural } from "@/lib/format";
import { TIER_LABELS } from "@/lib/population/labels";
import type { PopulationReport } from "@/lib/population/report";
import { SURPRISE_TIER_TARGETS, SURPRISE_TIERS, SURPRISES_KEPT } from "@/lib/state/vocabulary";

const COLORS = { 1: TONE_COLORS.neutral, 2: TONE_COLORS.warn, 3: TONE_COLORS.bad };

export function SurprisePanel({ report }: { report: PopulationReport }): ReactNode {
  const tiers = report.surpriseTiers;
  return (
    <Panel
      title="Surprise tiers"
      explore={{ measure: "surprise", by: "chapter" }}
      summary={`From each player's last ${SURPRISES_KEPT} surprises, which is all that the game keeps.`}
      definition="Surprise is how unlikely the scorer found a message. Tier 2 begins at a chance of about 1 in 7 (2 nats), and tier 3 at 1 in 20 (3 nats). The bars count surprises, not players, and the tick is the share that the game's design aims for."
      empty={tiers[1].share === null && "No active player's state has a surprise history."}
    >
      <ShareBars
        label="Surprises by tier"
        countLabel="Surprises"
        rows={SURPRISE_TIERS.map((tier) => ({
          label: TIER_LABELS[tier],
          share: tiers[tier].share,
          count: tiers[tier].surprises,
          target: SURPRISE_TIER_TARGETS[tier],
          color: COLORS[tier],
        }))}
      />
      <ul className="mt-auto flex flex-col gap-1 text-muted">
        {SURPRISE_TIERS.map((tier) => (
          <li key={tier}>
            At least one in tier {tier}:{" "}
            <Link href={activeHref(report, { tier })} className="link">
              {plural(tiers[tier].players, "player")}
            </Link>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
