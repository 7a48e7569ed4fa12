import type { TrendPoint } from "@/lib/agreement/report";
import { type Change, isReal, type Outcome } from "@/lib/comparison/changes";
import type { Sides } from "@/lib/comparison/mix";
import { formatAs, plural } from "@/lib/format";
import type { LatencySummary } from "@/lib/latency/report";
import { lowerFirst, upperFirst } from "@/lib/phrases";
import type { Period, Span } from "@/lib/time/period";

/** Two stretches of time, and a period that holds both. */
export type Windows = Sides<Span> & { whole: Period };

/** Two releases, or the days around a note. */
export type Comparison = {
  windows: Windows;
  /** The days of `after` have not all ended. */
  partial: boolean;
  messages: Sides<number>;
  /** See `mixDistance`. */
  mixDistance: number | null;
  /** Empty while the log is still being read. */
  changes: Change[];
  trends: { agreement: TrendPoint[]; latency: LatencySummary["trend"] };
};

export const OUTCOME_LABELS: Record<Outcome, string> = {
  better: "Better",
  worse: "Worse",
  moved: "Changed sides",
  tiny: "Too small to matter",
  noise: "Could be chance",
  swing: "Large, but could be chance",
  unknown: "Can't tell",
};

function relativeSize({ atSameMix: { before, after } }: Change): number {
  return Math.abs(after! - before!) / (Math.abs(before!) + Math.abs(after!));
}

const VERBS: Partial<Record<Outcome, string>> = { better: "improved", worse: "worsened" };

/** The figures as measured, unless it takes the same mix to see which way they went. */
function phrase({ label, format, outcome, caveat, ...difference }: Change): string {
  const isPlain = (difference.after! - difference.before!) / difference.change.value! > 0.5;
  const { before, after } = isPlain ? difference : difference.atSameMix;
  const moved = `${VERBS[outcome] ?? "went"} from ${formatAs(format, before)} to ${formatAs(format, after)}`;
  return `${lowerFirst(label)} ${moved}${isPlain ? "" : " at the same mix"}${caveat ? " because of a few days" : ""}`;
}

/** The largest change for the better and the largest for the worse, so that neither hides the other. */
function headlineChanges(real: Change[]): Change[] {
  // A bias or a share near zero moves by a large share of itself, and a few bad days pass, so the other figures lead.
  const isMinor = ({ figure, caveat }: Change): number =>
    Number(["bias", "premature", "missed"].includes(figure) || caveat !== null);
  const ranked = real.toSorted((a, b) => isMinor(a) - isMinor(b) || relativeSize(b) - relativeSize(a));
  const leading = ["better", "worse"].flatMap((kind) => ranked.find(({ outcome }) => outcome === kind) ?? []);
  return leading.length > 0 ? leading : ranked.slice(0, 1);
}

/** Each side is named as it reads after "no messages", and `change` as in "nothing changed after this note". */
export function describeChanges(
  { changes, messages }: Pick<Comparison, "changes" | "messages">,
  names: Sides<string> & { change: string },
): string {
  if (changes.length === 0) return "The log is still being read, so there is no comparison yet.";
  const empty = (["before", "after"] as const).find((side) => messages[side] === 0);
  if (empty) return `This view holds no messages ${names[empty]}, so there is nothing to compare.`;

  const real = changes.filter(isReal);
  const named = headlineChanges(real);
  if (named.length > 0) {
    const others = real.length - named.length;
    return `${upperFirst(names.change)}, ${named.map(phrase).join(", but ")}${others > 0 ? `; ${plural(others, "other figure")} also changed` : ""}.`;
  }
  const swing = changes.findLast(({ outcome }) => outcome === "swing");
  if (swing)
    return `${upperFirst(names.change)}, ${phrase(swing)}, but there is too little data to be sure of it.`;
  const unknown = changes.filter(({ outcome }) => outcome === "unknown").length;
  if (unknown === changes.length)
    return `There is too little data to tell a change from noise ${names.change}.`;
  return `Nothing clearly changed ${names.change}${unknown > 0 ? `, though there is too little data to judge ${plural(unknown, "figure")}` : ""}.`;
}
