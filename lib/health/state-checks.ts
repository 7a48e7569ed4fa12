import { plural, shortId } from "@/lib/format";
import { EXAMPLES_SHOWN, type Example, type Finding, ok, type Result } from "@/lib/health/report";
import { playerHref } from "@/lib/players/href";
import { idOf } from "@/lib/population/player-ids";
import { keysWhere, keysWithState, type PlayerStates } from "@/lib/population/player-states";
import { SCHEMA_VERSION } from "@/lib/state/migrate";
import { viewHref } from "@/lib/view";

type StateCheck = "damaged" | "oversized" | "newer" | "stateless";

export function playerExample(userId: string, detail?: string): Example {
  return { label: detail ? `${shortId(userId)}: ${detail}` : shortId(userId), href: playerHref(userId) };
}

/** `messages` is by player key. */
export function checkStates(
  { columns, ids, inIdOrder }: PlayerStates,
  messages: ArrayLike<number>,
  limitKb: number,
): Record<StateCheck, Result> {
  const withState = keysWithState(columns);
  const limitBytes = Math.floor(limitKb * 1024);

  function judge(
    keys: Int32Array,
    sound: string,
    list: Record<string, string | number>,
    finding: Pick<Finding, "summary" | "effect" | "fix">,
  ): Result {
    if (keys.length === 0) return ok(sound);
    const examples = [...keys.subarray(0, EXAMPLES_SHOWN)].map((key) => playerExample(idOf(ids, key)));
    if (keys.length > EXAMPLES_SHOWN)
      examples.push({ label: "All of them", href: viewHref("/players", list) });
    const summary = `${plural(keys.length, "player has", "players have")} ${finding.summary}.`;
    return { ...finding, level: "warning", summary, count: keys.length, examples };
  }

  return {
    damaged: judge(
      keysWhere(withState, (key) => columns.damaged[key]),
      `No damage in ${plural(withState.length, "state")}.`,
      { state: "damaged" },
      {
        summary: "a damaged state",
        effect:
          "A damaged value is left out of the population's figures. The rest of the state still counts.",
        fix: "The player's page names each damaged value. Mend the game's code, then reset the state there.",
      },
    ),
    oversized: judge(
      keysWhere(withState, (key) => columns.bytes[key]! > limitBytes),
      `No state is above ${limitKb} KB.`,
      { minBytes: limitBytes + 1 },
      {
        summary: `a state above ${limitKb} KB`,
        effect: "The game loads and saves the whole state for each message, so their latency rises.",
        fix: "Look in the raw document for a list that the game never trims.",
      },
    ),
    newer: judge(
      keysWhere(withState, (key) => columns.newerSchema[key]),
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
      keysWhere(inIdOrder, (key) => messages[key] && !columns.present[key]),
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
