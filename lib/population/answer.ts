import { formatShare, plural } from "@/lib/format";
import type { PopulationFigures } from "@/lib/population/figures";
import { dominantOf } from "@/lib/state/derived";
import { ENGAGEMENT_PATTERNS, MOODS } from "@/lib/state/vocabulary";

/** Such as "content (41.0%)". Null where no one name leads. */
function leader<Name extends string>(
  names: readonly Name[],
  counts: Record<Name, number>,
  players: number,
): string | null {
  const name = dominantOf(
    names,
    names.map((each) => counts[each]),
  );
  return name === "tied" ? null : `${name} (${formatShare(counts[name] / players)})`;
}

export function populationAnswer({ players, emotions, engagement, highTension }: PopulationFigures): string {
  if (players === 0) return "No active player matches this view.";
  const mood = leader(MOODS, emotions, players);
  const pattern = leader(ENGAGEMENT_PATTERNS, engagement, players);
  const clauses = [
    mood && `the companion is most often ${mood}`,
    pattern && `play is most often ${pattern}`,
    `${highTension === 0 ? "none is" : plural(highTension, "is", "are")} near a boss encounter`,
  ].filter((clause) => clause !== null);
  return `Among ${plural(players, "active player")}, ${new Intl.ListFormat("en-US").format(clauses)}.`;
}
