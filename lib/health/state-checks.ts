import { plural, shortId } from "@/lib/format";
import { type Example, ok, type Problem, type Result } from "@/lib/health/report";
import { playerHref } from "@/lib/players/href";
import { SCHEMA_VERSION } from "@/lib/state/migrate";
import { viewHref } from "@/lib/view";

type StateCheck = "damaged" | "oversized" | "newer" | "stateless";

export function playerExample(userId: string, detail?: string): Example {
  return { label: detail ? `${shortId(userId)}: ${detail}` : shortId(userId), href: playerHref(userId) };
}

type Found = { count: number; examples: string[] };

/** Out of so many `states`. */
export type OddPlayers = Record<StateCheck, Found> & { states: number };

export function bytesOf(kilobytes: number): number {
  return Math.floor(kilobytes * 1024);
}

export function checkStates(odd: OddPlayers, limitKb: number): Record<StateCheck, Result> {
  function judge(
    { count, examples: ids }: Found,
    sound: string,
    list: Record<string, string | number>,
    finding: Pick<Problem, "summary" | "effect" | "fix">,
  ): Result {
    if (count === 0) return ok(sound);
    const examples = ids.map((id) => playerExample(id));
    if (count > ids.length) examples.push({ label: "All of them", href: viewHref("/players", list) });
    const summary = `${plural(count, "player has", "players have")} ${finding.summary}.`;
    return { ...finding, level: "warning", summary, count, examples };
  }

  return {
    damaged: judge(
      odd.damaged,
      `No damage in ${plural(odd.states, "state")}.`,
      { state: "damaged" },
      {
        summary: "a damaged state",
        effect:
          "A damaged value is left out of the population's figures. The rest of the state still counts.",
        fix: "The player's page names each damaged value. Mend the game's code, then reset the state there.",
      },
    ),
    oversized: judge(
      odd.oversized,
      `No state is above ${limitKb} KB.`,
      { minBytes: bytesOf(limitKb) + 1 },
      {
        summary: `a state above ${limitKb} KB`,
        effect: "The game loads and saves the whole state for each message, so their latency rises.",
        fix: "Look in the raw document for a list that the game never trims.",
      },
    ),
    newer: judge(
      odd.newer,
      `No state is newer than version ${SCHEMA_VERSION}.`,
      { state: "newer" },
      {
        summary: `a state newer than schema version ${SCHEMA_VERSION}`,
        effect:
          "Values that still fit are counted, though their meaning may have changed. Such a state cannot be reset.",
        fix: "Upgrade Shadowboard.",
      },
    ),
    stateless: judge(
      odd.stateless,
      "Every logged player has a state.",
      { state: "missing" },
      {
        summary: "messages but no state",
        effect: "They count in agreement and latency, but not in the population or in posterior coverage.",
        fix: "Check that the game creates a state on the first message. With imported data, import the states too.",
      },
    ),
  };
}
