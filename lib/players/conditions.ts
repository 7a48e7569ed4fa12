import { MEASURES, type MeasureName } from "@/lib/explore/measures";
import { formatCount, formatTick, plural } from "@/lib/format";
import { lowerFirst, upperFirst } from "@/lib/phrases";
import type { PlayerSelection, STATE_KINDS, THRESHOLD_KINDS } from "@/lib/players/selection";
import { activeLabel } from "@/lib/population/active";
import { MEASURE_LABELS } from "@/lib/population/labels";
import { BINS, binEdges, type StateMeasure } from "@/lib/population/measures";
import { conditionsOf } from "@/lib/query/conditions";

export const STATE_LABELS: Record<(typeof STATE_KINDS)[number], string> = {
  present: "Has a state",
  damaged: "Damaged state",
  missing: "No state",
  newer: "Newer schema",
  archived: "Archived",
  "no-chapter": "No known chapter",
};

export const THRESHOLD_LABELS: Record<(typeof THRESHOLD_KINDS)[number], string> = {
  premature: "Premature threshold",
  missed: "Missed threshold",
  both: "Both reached the threshold",
};

/** One of the list's own filters in words, and the parameters that set it. */
export type Chip = { text: string; parameters: (keyof PlayerSelection)[] };

function measureText(measure: StateMeasure, bin: number | undefined): string {
  if (bin === undefined) return `${MEASURE_LABELS[measure]} is known`;
  const [low, high] = binEdges(measure, bin);
  return `${MEASURE_LABELS[measure]} ${bin === BINS - 1 ? `${low} or more` : `from ${low} to under ${high}`}`;
}

function countedText(name: MeasureName, { least, below }: PlayerSelection): string {
  const { label, format } = MEASURES[name];
  const ends = [
    ...(least === undefined ? [] : [`at least ${formatTick(format, least)}`]),
    ...(below === undefined ? [] : [`under ${formatTick(format, below)}`]),
  ];
  return ends.length > 0 ? `${label}: ${ends.join(" and ")}` : `Counted in ${lowerFirst(label)}`;
}

export function chipsOf(selection: PlayerSelection): Chip[] {
  const chips: Chip[] = [];
  const add = <Name extends keyof PlayerSelection>(
    name: Name,
    describe: (value: NonNullable<PlayerSelection[Name]>) => string,
    ...others: (keyof PlayerSelection)[]
  ): void => {
    const value = selection[name];
    if (value !== undefined) chips.push({ text: describe(value), parameters: [name, ...others] });
  };
  add("q", (text) => `Id contains ${text}`);
  add("active", activeLabel);
  add("phase", (phase) => `Now in phase ${phase}`);
  add("threshold", (kind) => THRESHOLD_LABELS[kind]);
  add("minPairs", (pairs) => `At least ${plural(pairs, "message")} compared`);
  add("minMae", (points) => `Average gap of ${points} or more`);
  add("countedIn", (name) => countedText(name, selection), "least", "below");
  add("caseOf", (name) => MEASURES[name].cases ?? name);
  add("tier", (tier) => `A recent surprise in tier ${tier}`);
  add("state", (kind) => STATE_LABELS[kind]);
  add("minBytes", (bytes) => `State of ${formatCount(bytes)} bytes or more`);
  add("measure", (measure) => measureText(measure, selection.bin), "bin");
  add("inside", (percent) =>
    percent === 100
      ? `Active, with a ${selection.metric} posterior and score`
      : `Latest ${selection.metric} score inside the posterior's central ${percent}%`,
  );
  const outcome = { yes: " and advanced", no: " and has not advanced", either: "" }[
    selection.advanced ?? "either"
  ];
  add("entered", (chapter) => `Entered chapter ${chapter} in the range${outcome}`, "advanced");
  add("returned", (week) => `Joined in the range${week > 0 ? ` and wrote in week ${week}` : ""}`);
  add("moved", (move) => upperFirst(move.replace(".", " changed from ").replace(".", " to ")));
  add(
    "activeAt",
    (at) => `Active, and as recorded, at ${new Date(at).toJSON().slice(0, 16).replace("T", " ")} UTC`,
  );
  return chips;
}

export function isFiltered(selection: PlayerSelection): boolean {
  return chipsOf(selection).length + conditionsOf(selection).length > 0;
}

export function listAnswer(selection: PlayerSelection, total: number, playerChapters: number | null): string {
  if (!isFiltered(selection))
    return `${plural(total, "player has", "players have")} a state or a logged message.`;
  if (total === 0) return "No player matches these filters.";
  const chapters = playerChapters === null ? "" : `, in ${plural(playerChapters, "player-chapter")}`;
  return `${plural(total, "player matches", "players match")} these filters${chapters}.`;
}
